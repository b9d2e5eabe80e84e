"""None of these asks for the database, so pytest-django fails any that touches it."""

import json

import pytest
from django.core.management import CommandError, call_command

from quizzes.tests.games.bringing import BROKEN_ROUND, DISPUTED, JSON, REAL, TOTALS, XML
from quizzes.tests.shared import DATA, needs_shared


@pytest.fixture
def run(tmp_path, capsys):
    def read(record):
        (path := tmp_path / "record").write_bytes(record)
        call_command("read_record", str(path))
        out, warnings = capsys.readouterr()
        return [json.loads(line) for line in out.splitlines()], warnings

    return read


def test_both_formats_print_the_same_wins_in_order(run):
    wins, warnings = run(XML)
    assert ([win["total"] for win in wins], warnings) == (TOTALS, "")
    assert [win["yakuman"] for win in wins] == [False] * 4 + [True]
    assert run(JSON) == (wins, "")


def test_a_broken_round_is_a_warning(run):
    wins, warnings = run(BROKEN_ROUND)
    assert (len(wins), warnings.startswith("East 2 was left out.")) == (4, True)


def test_the_total_is_our_own_where_the_record_differs(run):
    wins, warnings = run(DISPUTED)
    assert (wins[0]["total"], wins[0]["recorded"], warnings) == (2, 6, "East 1: we count 2, the record 6.\n")


def test_a_refused_file_fails_with_its_cause(run):
    with pytest.raises(CommandError, match="cut off"):
        run(XML[:600])


def test_a_missing_file_fails_with_its_name(tmp_path):
    with pytest.raises(CommandError, match=r"gone\.xml: No such file"):
        call_command("read_record", str(tmp_path / "gone.xml"))


@needs_shared
@pytest.mark.parametrize("name", REAL)
def test_a_real_record_gives_its_servers_totals(run, name):
    wins, warnings = run((DATA / "logs" / name).read_bytes())
    assert ([None if win["yakuman"] else win["total"] for win in wins], warnings) == (REAL[name], "")
