"""What a mistake is made of. The mistakes themselves are in `mistakes.py`."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field

from quizzes.mahjong.rules import Rules

from .counting_methods import CountingMethod, TableIndex
from .dealer.traps import Shows, Trap


@dataclass(frozen=True)
class Variant:
    """One of the situations in which a mistake shows. A learner can have the habit in one and not in another."""

    id: str
    trap: Trap
    shows: Callable[[TableIndex], bool]  # on a table whose count the mistake changes
    _: KW_ONLY
    needs: str = ""  # a later skill, whose tiles it shows
    skill: str = ""  # where the mistake has several, the one that this variant belongs to
    allowed: Callable[[Rules], bool] = lambda rules: True
    share: float = 1  # how often it is dealt, beside the others

    def needs_under(self, rules: Rules) -> frozenset[str]:
        """Where kans turn no indicator there is no lesson on them, and a kan is one more meld."""
        is_one_more_meld = Shows.KAN in self.trap.shows and not rules.kan_dora
        return frozenset({self.needs} if self.needs and not is_one_more_meld else ())


@dataclass(frozen=True)
class Mistake:
    """A wrong way to count. It gives a number for any table, so a wrong answer can be traced back to it."""

    id: str
    skills: tuple[str, ...]
    count: CountingMethod
    allowed: Callable[[Rules], bool] = lambda rules: True
    _: KW_ONLY
    trap: Trap = field(default_factory=Trap)  # for the mistake in whichever variant
    variants: tuple[Variant, ...] = ()  # none, if it has only one
    without_kan_dora: str = ""  # its skill where kans turn no indicator, if that is another
    credited_in: tuple[str, ...] = ()  # if it turns up before it is a topic: the skills in which avoiding it counts
    confused_with: str = ""  # an earlier skill whose mistakes often give the same answers in its drill

    def skills_under(self, rules: Rules) -> tuple[str, ...]:
        return (self.without_kan_dora,) if self.without_kan_dora and not rules.kan_dora else self.skills

    def variants_under(self, rules: Rules) -> list[Variant]:
        return [variant for variant in self.variants if variant.allowed(rules)]

    def aims_in(self, skill: str, rules: Rules) -> list[str]:
        """An `aim` for each variant that belongs to this skill, or for the whole mistake if it has no variants."""
        if skill not in self.skills_under(rules):
            return []
        own = [variant.id for variant in self.variants_under(rules) if variant.skill in ("", skill)]
        return [aim(self.id, variant) for variant in own or [""]]

    def variant(self, id: str) -> Variant | None:
        return next((variant for variant in self.variants if variant.id == id), None)

    def variants_on(self, index: TableIndex) -> tuple[str, ...]:
        """Those that show on a table whose count the mistake changes."""
        return tuple(variant.id for variant in self.variants if variant.shows(index))

    def skills_on(self, index: TableIndex, filed_under: str) -> tuple[str, ...]:
        """The skills that avoiding it on this table is evidence for."""
        if self.credited_in and filed_under not in self.credited_in:
            return ()
        if len(self.skills) == 1:
            return self.skills_under(index.table.rules)
        return tuple(
            variant.skill for variant in self.variants if any(face in variant.trap.among for face in index.indicators)
        )


def aim(mistake: str, variant: str = "") -> str:
    """What a puzzle can be built around: a mistake, or one variant of it.

    >>> aim("no-wrap", "north"), aimed_at("no-wrap:north"), aimed_at("backwards")
    ('no-wrap:north', ('no-wrap', 'north'), ('backwards', ''))
    """
    return f"{mistake}:{variant}" if variant else mistake


def aimed_at(aim: str) -> tuple[str, str]:
    mistake, _, variant = aim.partition(":")
    return mistake, variant
