import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand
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
        backups.back_up(target)
        self.stdout.write(str(target))
