from typing import Any

from django.core.management import BaseCommand
from django.utils import timezone

from quizzes.operations import upkeep


class Command(BaseCommand):
    help = "Deletes what nobody can reach any more, such as expired sign-ins. `serve` does so every six hours."

    def handle(self, *args: Any, **options: Any) -> None:
        for what, number in upkeep.clear_away(timezone.now()).items():
            self.stdout.write(f"{what}: {number}")
