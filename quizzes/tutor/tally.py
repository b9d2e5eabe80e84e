"""Running totals of a learner's answers, small enough to keep in one row however long the history is."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any, NamedTuple

ROUND = 10
DAYS_KEPT = 60
RECENT_KEPT = 20
EXAMPLES_KEPT = 3
SLOWEST_TIMED = 120_000  # milliseconds; anything slower was a break, and says nothing about speed


class Totals(NamedTuple):
    answers: int = 0
    right: int = 0
    timed: int = 0
    milliseconds: int = 0

    @property
    def percent(self) -> int | None:
        return round(100 * self.right / self.answers) if self.answers else None

    @property
    def seconds(self) -> float | None:
        """The mean time that an answer took."""
        return self.milliseconds / self.timed / 1000 if self.timed else None

    @classmethod
    def of(cls, parts: Iterable["Totals"]) -> "Totals":
        return cls(*map(sum, zip(*parts, strict=True)))


class Sightings(NamedTuple):
    """How often a mistake was the likeliest cause of a wrong answer, and the last few attempts where it was."""

    times: int = 0
    attempts: tuple[int, ...] = ()


@dataclass
class Tally:
    skills: dict[str, Totals] = field(default_factory=dict)
    days: dict[str, Totals] = field(default_factory=dict)  # the last DAYS_KEPT days with answers, by ISO date
    mistakes: dict[str, Sightings] = field(default_factory=dict)
    recent: str = ""  # the last verdicts, oldest first: "1" is right
    round: str = ""  # the same for the round in progress, or the one just finished
    run: int = 0  # consecutive days up to the last one with an answer

    @classmethod
    def load(cls, data: Mapping[str, Any]) -> "Tally":
        tally = cls(**data)
        tally.skills = {skill: Totals(*totals) for skill, totals in tally.skills.items()}
        tally.days = {day: Totals(*totals) for day, totals in sorted(tally.days.items())}
        tally.mistakes = {name: Sightings(times, tuple(ids)) for name, (times, ids) in tally.mistakes.items()}
        return tally

    def stored(self) -> dict[str, Any]:
        return dict(vars(self))

    @property
    def totals(self) -> Totals:
        return Totals.of(self.skills.values())

    def streak(self, today: date) -> int:
        """Days in a row with an answer. It stands until a whole day has passed without one."""
        return self.run if max(self.days, default="") >= (today - timedelta(days=1)).isoformat() else 0

    def add(
        self, *, attempt: int, skill: str, right: bool, mistake: str, day: date, milliseconds: int, in_round: bool
    ) -> None:
        timed = milliseconds <= SLOWEST_TIMED
        one = Totals(1, int(right), int(timed), milliseconds * timed)
        self.skills[skill] = Totals.of([self.skills.get(skill, Totals()), one])
        self._add_day(day, one)
        if mistake:
            times, attempts = self.mistakes.get(mistake, Sightings())
            self.mistakes[mistake] = Sightings(times + 1, (*attempts, attempt)[-EXAMPLES_KEPT:])
        self.recent = (self.recent + str(one.right))[-RECENT_KEPT:]
        if in_round:
            self.round = (self.round if len(self.round) < ROUND else "") + str(one.right)

    def _add_day(self, day: date, one: Totals) -> None:
        key = day.isoformat()
        if key > max(self.days, default=""):
            self.run = self.streak(day) + 1
        self.days[key] = Totals.of([self.days.get(key, Totals()), one])
        if len(self.days) > DAYS_KEPT:
            del self.days[min(self.days)]
