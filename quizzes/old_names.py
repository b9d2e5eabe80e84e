"""Imports that a release offered, and where they lead now. They are for other people's programs, never for ours."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pkgutil import resolve_name
from types import ModuleType


def _moved(old: str, new: str, modules: str) -> dict[str, str]:
    return {f"{old}.{module}": f"{new}.{module}" for module in modules.split()}


# A module, or after a colon a name in one. A package that is gone leads to "".
OLD_NAMES = {
    **_moved("quizzes", "quizzes.visiting", "addresses throttling tickets visitors"),
    **_moved("quizzes", "quizzes.learning", "games practice progress sprints"),
    **_moved("quizzes", "quizzes.people", "accounts codes usernames"),
    **_moved("quizzes", "quizzes.classroom", "classes exports hand_sets homework recovery reports"),
    **_moved("quizzes", "quizzes.operations", "backups demo own_data upkeep"),
    "quizzes.roster": "quizzes.classroom.membership",
    "quizzes.teaching": "",
    **_moved("quizzes.teaching", "quizzes.tutor", "estimates habits mastery tally tutor"),
    **_moved("quizzes.teaching", "quizzes.puzzles", "kinds mistakes puzzle skills"),
    **_moved("quizzes.teaching", "quizzes.puzzles.questions", "counting next_tile"),
    **_moved("quizzes.teaching", "quizzes.puzzles.dealer", "dealing setting tables traps winning"),
    "quizzes.teaching.questions": "",
    **_moved(
        "quizzes.teaching.questions", "quizzes.puzzles.questions", "dead_wall kan_timing limits needs_yaku stock won"
    ),
    "quizzes.roster:keep_draft": "quizzes.classroom.lists:keep_draft",
    "quizzes.roster:DRAFT_LIFE": "quizzes.classroom.lists:DRAFT_LIFE",
    "quizzes.teaching.traps:TRAPS": "quizzes.puzzles.mistakes:TRAPS",
    "quizzes.teaching.traps:trap_for": "quizzes.puzzles.mistakes:trap_for",
    "quizzes.teaching.winning:Wish": "quizzes.puzzles.dealer.winning:HandSpec",
    "quizzes.progress:Standing": "quizzes.learning.progress:SkillProgress",
    "quizzes.games:Standing": "quizzes.learning.games:GameProgress",
    "quizzes.classes:hold": "quizzes.classroom.classes:lock",
    "quizzes.throttling:Limit.forgive": "quizzes.visiting.throttling:Limit.reset",
}


class OldNames(MetaPathFinder, Loader):
    """An old module is the new one itself, so that classes, caches and settings are shared and not copied."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=not OLD_NAMES[name]) if name in OLD_NAMES else None

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        if not OLD_NAMES[name]:
            return
        sys.modules[name] = import_module(OLD_NAMES[name])
        for old, new in OLD_NAMES.items():
            if old.startswith(f"{name}:"):
                owner, _, attribute = old.removeprefix(f"{name}:").rpartition(".")
                setattr(resolve_name(f"{OLD_NAMES[name]}:{owner}"), attribute, resolve_name(new))
