"""Fuzzes one reader with atheris. docs/record-formats.md has the commands.

A reader may accept its input or refuse it with its own error. Anything else is a finding: the first input of each
kind is saved under FOLDER/findings, the run goes on, and the exit status is 1.
"""

import argparse
import gzip
import hashlib
import importlib
import os
import re
import sys
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple
from urllib.parse import quote

SAMPLES = Path(__file__).resolve().parents[1] / "quizzes" / "tests" / "records" / "samples"
FIELDS = ("hand", "indicators", "ura", "riichi", "aside", "rules")
TABLES = (
    "234678m067p23488s|4p4p|1z|1||online",
    "m123p4r56 東東 (s555) [z1111]|🀇🀄|||1f|m-league.reds-121.flowers-on.dotted-on.permanent-7s",
    "一二三①②③赤⑤ 123 白發中|５ｍ|||4z|online-sanma.ura-off.han13-no-limit.openkan-late.dice-on",
    "123万 4赤56筒 789索 5mr, 0z|9s||yes||jpml-a.kandora-on.kanura-off",
)
VALUE = re.compile(rb'[0-9]+|"[^"]{0,12}"|\[[0-9, ]*\]')
ODD_VALUES = b'-1 1.0 1e999 NaN true false null [] {} [[]] "" "r60" "f44" "f11" "\\ud800" &#0; &amp; <a> ,'.split()


def check_notation(data: bytes) -> None:
    """Whatever is read must be written so that it reads back the same, and a checked table must count."""
    from quizzes.mahjong.dora import count
    from quizzes.mahjong.errors import MahjongError
    from quizzes.mahjong.notation import read_hand
    from quizzes.mahjong.rules import read_rules
    from quizzes.mahjong.table import read_table

    def accepted(reader: Callable[[], object]) -> bool:
        try:
            reader()
        except MahjongError:
            return False
        return True

    query = dict(zip(FIELDS, data.decode(errors="ignore").split("|"), strict=False))
    if accepted(lambda: read_hand(query["hand"])):
        hand = read_hand(query["hand"])
        assert len(str(hand)) > 300 or read_hand(str(hand)) == hand
    if accepted(lambda: read_rules(query.get("rules", ""))):
        rules = read_rules(query["rules"])
        assert read_rules(rules.code) == read_rules(rules.full_code) == rules
    if accepted(lambda: read_table(query)):
        table = read_table(query)
        assert read_table(table.query()) == read_table(table.stored()) == table
        assert count(table).total >= 0


def check_record(data: bytes) -> None:
    """Every refusal has words, and every win can be stored, counted and scored."""
    from quizzes.mahjong.dora import count
    from quizzes.mahjong.table import read_table
    from quizzes.mahjong.yaku import score
    from quizzes.records import RecordError, read_record
    from quizzes.words.records import CAUSES

    worded = {*CAUSES, "replay-link", "bad-field", "impossible-table"}
    try:
        record = read_record(data)
    except RecordError as error:
        if error.code not in worded:
            raise
        return
    assert record.wins
    assert record.fingerprint
    assert all(problem.code in worded for problem in record.problems)
    for win in record.wins:
        assert read_table(win.table.stored()) == win.table
        assert win.table.riichi or not count(win.table).by_kind.ura
        assert score(win.table, win.how)


def record_seeds(form: str) -> list[bytes]:
    """The sample game, then short games that between them have every kind of move."""
    builders = importlib.import_module("quizzes.tests.records.builders")
    game, deal, won = getattr(builders, f"{form}_game"), builders.Deal, builders.Won
    short = game(deal())
    seeds = [
        (SAMPLES / f"game.{form}").read_bytes(),
        game(deal((won("23488s (406m) (0555p) [7777z]", added=True),), "1z2z3z"), reds=False),
        game(deal((won("23488s (055m) (1111p) (777z)", loser=1, yaku=()),))),
        game(deal((won("999m067p234s44777z", norths=2, riichi=True),), "1m", "3z"), players=3),
        short + b"\n" + short,
        short.decode().encode("utf-16"),
        gzip.compress(short),
    ]
    if form == "xml":
        return [*seeds, b'<?xml version="1.0"?><!-- a -->' + short, b'<!DOCTYPE a [<!ENTITY b "c">]>' + short]
    rules = (b'["", "", "00a9"]', b'{"aka51": 1, "aka52": 2}', '{"disp": "東赤"}'.encode())
    links = f"#json={quote(short)}&ts=0\n#json={short.decode()}\nhttps://tenhou.net/0/?log=a"
    return [*seeds, *(short.replace(b'{"aka": 1}', rule) for rule in rules), links.encode(), b"// a\n/* b */" + short]


def change_a_value(data: bytes, chance: Random) -> bytes:
    """Swaps one value for another. Most changes to bare bytes only break the syntax, and never reach a hand."""
    values = list(VALUE.finditer(data))
    if not values:
        return data
    old = chance.choice(values)
    numbers = (b"%d" % chance.randrange(most) for most in (5, 61, 137, 65536))
    new = chance.choice([chance.choice(values)[0], chance.choice(ODD_VALUES), *numbers])
    return data[: old.start()] + new + data[old.end() :]


class Target(NamedTuple):
    check: Callable[[bytes], None]
    seeds: Callable[[], list[bytes]]
    longest: int
    has_values: bool = True


TARGETS = {
    "notation": Target(check_notation, lambda: [table.encode() for table in TABLES], 600, has_values=False),
    "xml": Target(check_record, lambda: record_seeds("xml"), 4096),
    "json": Target(check_record, lambda: record_seeds("json"), 4096),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reader", choices=TARGETS)
    parser.add_argument("folder", type=Path, help="where the corpus and the findings are kept")
    parser.add_argument("--seconds", type=int, default=600)
    options = parser.parse_args()
    target = TARGETS[options.reader]
    corpus, findings = options.folder / "corpus", options.folder / "findings"
    for folder in (corpus, findings):
        folder.mkdir(parents=True, exist_ok=True)
    atheris = importlib.import_module("atheris")
    with atheris.instrument_imports(include=["quizzes"]):
        importlib.import_module("quizzes.records")
    for number, seed in enumerate(target.seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)

    kinds: set[str] = set()
    runs, started = 0, time.monotonic()

    def run(data: bytes) -> None:
        nonlocal runs
        runs += 1
        try:
            target.check(data)
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            if (kind := f"{type(error).__name__} at {place.filename}:{place.lineno}") not in kinds:
                kinds.add(kind)
                saved = findings / hashlib.sha256(data).hexdigest()[:12]
                saved.write_bytes(data)
                print(f"FINDING {kind}: {saved}", flush=True)
        if time.monotonic() - started > options.seconds:
            print(f"{options.reader}: {runs} inputs in {options.seconds} s, {len(kinds)} findings", flush=True)
            os._exit(bool(kinds))  # libFuzzer never returns, and takes SystemExit for a crash

    def mutate(data: bytes, longest: int, seed: int) -> bytes:
        chance = Random(seed)
        if target.has_values and chance.random() < 0.6:
            return change_a_value(data, chance)[:longest]
        return bytes(atheris.Mutate(data, longest))

    flags = [f"-max_len={target.longest}", "-timeout=10", "-rss_limit_mb=1024", f"-artifact_prefix={findings}/"]
    atheris.Setup([sys.argv[0], str(corpus), *flags], run, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
