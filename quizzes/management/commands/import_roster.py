import io
import sys
from argparse import ArgumentParser
from operator import attrgetter
from pathlib import Path
from random import SystemRandom
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from quizzes.classes import classes, lists
from quizzes.forms.classes.lists import Corrections
from quizzes.models import Classroom, SetupCode
from quizzes.people import codes
from quizzes.rosters import MAX_BYTES, ClassList, ListError, read_list
from quizzes.words import rosters as words


class Command(BaseCommand):
    help = "Adds the learners in a list to a class, and prints the name, username and card's code of each."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="xlsx, CSV, TSV or text")
        goal = parser.add_mutually_exclusive_group(required=True)
        goal.add_argument("--class", dest="code", metavar="CODE", help="the class's join code")
        goal.add_argument("--dry-run", action="store_true", help="print the names, one a line, and store nothing")
        parser.add_argument("--id-column", default="", help="the letter of a column of IDs or e-mails to keep")
        for setting in words.SETTINGS:
            parser.add_argument(f"--{setting}", help="overrides what the reader finds: see docs/class-lists.md")

    def handle(self, *args: Any, file: Path, code: str | None, dry_run: bool, **options: Any) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        found = self._read(file, {setting: options[setting] for setting in words.SETTINGS})
        listed = self._listed(found, options["id_column"])
        if dry_run:
            self.stdout.write("\n".join(f"{row.name}\t{row.school_id}".rstrip() for row in listed))
        elif found.doubts:
            flags = " ".join(f"--{setting} {choice.value}" for setting, choice in found.doubts.items())
            raise CommandError(f"Nobody was added. Check the names with --dry-run, then confirm with: {flags}")
        else:
            try:
                self._import(listed, code or "")
            except classes.Denied as error:
                raise CommandError(str(error)) from None

    def _read(self, file: Path, chosen: dict[str, str | None]) -> ClassList:
        try:
            with file.open("rb") as opened:
                found = read_list(opened.read(MAX_BYTES + 1), **chosen)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except ListError as error:
            raise CommandError(words.refusal(error)) from None
        if not found.names:
            raise CommandError("\n".join(map(words.remark, found.problems)))
        if note := words.encoding_note(found):
            self.stderr.write(f"{note} --encoding chooses another.")
        for remark in sorted(found.problems + found.notes, key=attrgetter("line")):
            self.stderr.write(words.remark(remark))
        for setting, choice in found.doubts.items():
            self.stderr.write(f"The list can be read in more than one way. The first --{setting} was used:")
            for option in choice.options:
                self.stderr.write(f"  {option.value}: {', '.join(option.samples)}")
        return found

    def _listed(self, found: ClassList, id_column: str) -> list[lists.Listed]:
        table = Corrections(found, {"id-column": id_column})
        if id_column and table.id_column not in table.all_columns:
            raise CommandError(f"--id-column: the list has no column {id_column}.")
        sound = table.check()
        if errors := [f"Line {line.row.line}: {line.error}" for line in table.lines if line.error]:
            raise CommandError("\n".join(errors))
        return [line.listed for line in sound]

    def _import(self, listed: list[lists.Listed], code: str) -> None:
        classroom = Classroom.objects.filter(join_code=codes.tidy(code)).first()
        if classroom is None:
            raise CommandError(f"No class has the join code {code}.")
        members = lists.import_list(classroom, listed, timezone.now(), SystemRandom())
        cards = SetupCode.objects.filter(user__in=[member.user for member in members]).select_related("user")
        for card in cards.order_by("user"):
            self.stdout.write(f"{card.user.managed_name}\t{card.user.username}\t{codes.spell(card)}")
        self.stderr.write(f"Added {len(members)} to {classroom.name}; {len(listed) - len(members)} were in it already.")
