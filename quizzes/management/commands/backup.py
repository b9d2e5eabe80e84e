import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from quizzes.operations import backups


class Command(BaseCommand):
    help = "Copies the SQLite database to one file and prints its path. The site can keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", help="default: a dated file in the data folder's backups/")

    def handle(self, *args: Any, file: str | None, **options: Any) -> None:
        usual = backups.usual_path(timezone.now(), "backup")
        target = Path(file or usual)
        if file and (target.is_dir() or file.endswith(("/", os.sep))):
            target /= usual.name
        try:
            backups.back_up(target)
        except backups.BackupError as error:
            raise CommandError(error) from None
        self.stdout.write(str(target))
