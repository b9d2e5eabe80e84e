from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, call_command
from django.utils import timezone

from dorasite import folder
from quizzes.operations import backups, upkeep


class Command(BaseCommand):
    help = "Replaces the SQLite database with a backup, and keeps what it replaces. The site can keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        kept = backups.restore(file, timezone.now())
        call_command("migrate", interactive=False, verbosity=0)
        self.stdout.write(f"Restored {file}." + (f" The database that it replaced is kept as {kept}." if kept else ""))
        if upkeep.key_has_changed():
            self.stderr.write(folder.ANOTHER_KEY)
