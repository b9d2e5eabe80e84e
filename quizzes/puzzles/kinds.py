"""The kinds of question, and how a puzzle is stored."""

from collections.abc import Mapping
from typing import Any

from .puzzle import Puzzle
from .skills import SKILLS

VERSION = 1

KINDS: dict[str, type[Puzzle]] = {skill.kind.kind: skill.kind for skill in SKILLS.values()}

_ENVELOPE = ("v", "kind", "skill", "around", "view", "layout")


def store(puzzle: Puzzle) -> dict[str, Any]:
    """The puzzle as JSON, without its answer."""
    envelope = {"v": VERSION, "kind": puzzle.kind, "skill": puzzle.skill, "around": list(puzzle.built_around)}
    if puzzle.view:
        envelope |= {"view": puzzle.view, "layout": dict(puzzle.layout)}
    return envelope | puzzle.shown()


def load(data: Mapping[str, Any]) -> Puzzle:
    """The puzzle that `store` wrote. Raises `ValueError` for one from a later release."""
    if data.get("v") != VERSION or data.get("kind") not in KINDS:
        raise ValueError(f"cannot read a puzzle of version {data.get('v')!r} and kind {data.get('kind')!r}")
    shown = {name: value for name, value in data.items() if name not in _ENVELOPE}
    kind, view = KINDS[data["kind"]], {name: data[name] for name in ("view", "layout") if name in data}
    return kind(**kind.read_shown(shown), **view, skill=data["skill"], built_around=tuple(data["around"]))
