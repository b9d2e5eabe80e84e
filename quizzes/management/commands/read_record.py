import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from quizzes.mahjong.dora import count
from quizzes.records import RecordError, read_record
from quizzes.records.errors import MOST_BYTES
from quizzes.words.records import explain_problem, explain_refusal, reds_in_doubt, round_name


class Command(BaseCommand):
    help = "Counts the dora of every win in a game record, and prints one JSON object a win. It stores nothing."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="Tenhou XML, tenhou.net/6 JSON or #json= links, gzipped or not")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with file.open("rb") as opened:
                record = read_record(opened.read(MOST_BYTES + 1))
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from None
        except RecordError as error:
            raise CommandError(f"{file}: {explain_refusal(error)}") from None
        for problem in record.problems:
            self.stderr.write(explain_problem(problem))
        for win in record.wins:
            counted = count(win.table)
            if win.recorded not in (None, counted.total):
                self.stderr.write(f"{round_name(win.round)}: we count {counted.total}, the record {win.recorded}.")
            if win.reds_in_doubt:
                self.stderr.write(f"{round_name(win.round)}: {reds_in_doubt(counted)}")
            line = {
                "total": counted.total,
                "yakuman": win.yakuman,
                "recorded": win.recorded,
                **counted.by_kind._asdict(),
                "round": round_name(win.round),
                "table": win.table.query(),
                "reds_in_doubt": win.reds_in_doubt,
            }
            self.stdout.write(json.dumps(line))
