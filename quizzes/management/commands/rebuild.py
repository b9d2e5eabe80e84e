from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from quizzes.learning import practice
from quizzes.models import Learner


class Command(BaseCommand):
    help = "Grades every attempt again and derives all progress afresh. The site can keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="say what would change, and change nothing")

    def handle(self, *args: Any, dry_run: bool, **options: Any) -> None:
        learners = attempts = regraded = changed = 0
        for pk in list(Learner.objects.order_by("pk").values_list("pk", flat=True)):
            try:
                result = practice.rebuild(pk, dry_run=dry_run)
            except Learner.DoesNotExist:  # deleted since the list was made
                continue
            learners += 1
            attempts += len(result.done)
            regraded += len(result.regraded)
            changed += result.changed
        verb = "would change" if dry_run else "changed"
        self.stdout.write(
            f"Replayed {attempts} attempts of {learners} learners: {regraded} verdicts "
            f"and the progress of {changed} learners {verb}."
        )
