"""A program written against a release keeps working."""

import json
import re
import subprocess
import sys
from importlib import import_module
from operator import attrgetter
from pathlib import Path

import pytest

from quizzes.old_names import OLD_NAMES

from .releases.names import arguments

ROOT = Path(__file__).resolve().parents[2]
OFFERED = json.loads((ROOT / "quizzes/tests/releases/python/1.0.0.json").read_text())


def takes_every_old_call(old, new):
    in_order = [each for each in old if not each.startswith("*")]
    plain = {each.strip("*="): each for each in new}
    return (
        [each.strip("=") for each in new[: len(in_order)]] == [each.strip("=") for each in in_order]
        and {each.strip("*=") for each in old} <= set(plain)
        and all(each.endswith("=") or each in old or f"*{each}" in old for each in new)
    )


@pytest.mark.parametrize(
    ("new", "takes"),
    [("a b= c=", True), ("a= b=", True), ("a b", False), ("a", False), ("b= a=", False), ("a b= *c", False)],
)
def test_a_changed_signature_is_noticed(new, takes):
    assert takes_every_old_call(["a", "b="], new.split()) == takes


@pytest.mark.parametrize("module", OFFERED)
def test_every_name_is_there_and_takes_the_same_arguments(module):
    found = {name: attrgetter(name)(import_module(module)) for name in OFFERED[module]}
    changed = {
        name: (old, arguments(found[name]))
        for name, old in OFFERED[module].items()
        if old and not takes_every_old_call(old, arguments(found[name]))
    }
    assert changed == {}


def test_an_old_name_is_the_same_object_and_needs_no_django():
    program = (
        "import sys, quizzes.teaching.questions.limits\n"
        "from quizzes.teaching import tutor\n"
        "from quizzes.teaching.skills import SKILLS\n"
        "from quizzes.puzzles import skills, questions\n"
        "print(SKILLS is skills.SKILLS, quizzes.teaching.questions.limits is questions.limits, 'django' in sys.modules)"
    )
    ran = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, check=True)
    assert ran.stdout.split() == ["True", "True", "False"]


def test_our_own_code_uses_no_old_module():
    old = "|".join(name.removeprefix("quizzes.") for name in OLD_NAMES if ":" not in name)
    using = re.compile(rf"^\s*(from|import) quizzes(\.| import (.*, )?)({old})\b", re.MULTILINE)
    sources = [path for folder in ("dorasite", "quizzes", "scripts") for path in (ROOT / folder).rglob("*.py")]
    assert [path.name for path in sources if using.search(path.read_text("utf-8"))] == []
