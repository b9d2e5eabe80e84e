"""Running totals of a learner's answers, small enough to keep in one row however long the history is."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any, NamedTuple

ROUND = 10
CHECK, PASS_MARK = 20, 17  # the final check's puzzles, and how many of them must be right
DAYS_KEPT = 60
RECENT_KEPT = 20
EXAMPLES_KEPT = 3
SLOWEST_TIMED = 120_000  # milliseconds; anything slower was a break, and says nothing about speed
_DAY = timedelta(days=1)


def percent(part: int, whole: int) -> int:
    """Rounded half up, as a spreadsheet does.

    >>> percent(2, 3), percent(1, 8)
    (67, 13)
    """
    return (200 * part + whole) // (2 * whole)


class Totals(NamedTuple):
    answers: int = 0
    right: int = 0
    timed: int = 0
    milliseconds: int = 0

    @property
    def percent(self) -> int | None:
        return percent(self.right, self.answers) if self.answers else None

    @property
    def seconds(self) -> float | None:
        """The mean time that an answer took."""
        return self.milliseconds / self.timed / 1000 if self.timed else None

    @classmethod
    def of(cls, parts: Iterable["Totals"]) -> "Totals":
        return cls(*map(sum, zip(*parts, strict=True)))


class MistakeCount(NamedTuple):
    """How often a mistake was the likeliest cause of a wrong answer, and the last few attempts where it was."""

    times: int = 0
    attempts: tuple[int, ...] = ()


class Gain(NamedTuple):
    """A step forward, and the attempt that made it."""

    attempt: int
    code: str  # a level that a skill reached, "mended" for a habit, or a milestone: see `gains.py`
    subject: str = ""  # the skill or the mistake


@dataclass
class Stats:
    skills: dict[str, Totals] = field(default_factory=dict)
    days: dict[str, Totals] = field(default_factory=dict)  # the last DAYS_KEPT days with answers, by ISO date
    mistakes: dict[str, MistakeCount] = field(default_factory=dict)
    recent: str = ""  # the last verdicts, oldest first: "1" is right
    round: str = ""  # the same for the round in progress, or the one just finished
    run_before: int = 0  # consecutive days just before the first of `days`
    round_end: int = 0  # the attempt that ended the last round
    views: dict[str, Totals] = field(default_factory=dict)  # by `Puzzle.view`, apart from the ordinary one
    gains: list[Gain] = field(default_factory=list)
    open_checks: dict[str, str] = field(default_factory=dict)  # the verdicts of each unfinished final check, by its key
    checks: int = 0  # how many have been finished
    check_ended: int = 0  # how many answers of any kind had been given when the last one ended
    best_check: int = 0
    finished: str = ""  # the ISO date on which the final check was first passed

    @classmethod
    def load(cls, data: Mapping[str, Any]) -> "Stats":
        stats = cls(**data)
        stats.skills = {skill: Totals(*totals) for skill, totals in stats.skills.items()}
        stats.days = {day: Totals(*totals) for day, totals in sorted(stats.days.items())}
        stats.mistakes = {name: MistakeCount(times, tuple(ids)) for name, (times, ids) in stats.mistakes.items()}
        stats.views = {view: Totals(*totals) for view, totals in stats.views.items()}
        stats.gains = [Gain(*gain) for gain in stats.gains]
        return stats

    def stored(self) -> dict[str, Any]:
        return dict(vars(self))

    @property
    def totals(self) -> Totals:
        return Totals.of(self.skills.values())

    @property
    def finished_on(self) -> date | None:
        return date.fromisoformat(self.finished) if self.finished else None

    def streak(self, today: date) -> int:
        """Days in a row with an answer. It stands until a whole day has passed without one.

        Tomorrow counts, for somebody who has travelled west. A later day came from a wrong clock, and does not.
        """
        return max(self._run_to(day) for day in (today - _DAY, today, today + _DAY))

    def _run_to(self, day: date) -> int:
        run = 0
        while (day - run * _DAY).isoformat() in self.days:
            run += 1
        reaches_the_first = run and (day - (run - 1) * _DAY).isoformat() == min(self.days)
        return run + self.run_before if reaches_the_first else run

    def add(
        self,
        *,
        attempt: int,
        skill: str,
        right: bool,
        mistake: str,
        day: date,
        milliseconds: int,
        in_round: bool,
        view: str = "",
    ) -> None:
        timed = milliseconds <= SLOWEST_TIMED
        one = Totals(1, int(right), int(timed), milliseconds if timed else 0)
        _add(self.skills, skill, one)
        if view:
            _add(self.views, view, one)
        self._add_day(day, one)
        if mistake:
            times, attempts = self.mistakes.get(mistake, MistakeCount())
            self.mistakes[mistake] = MistakeCount(times + 1, (*attempts, attempt)[-EXAMPLES_KEPT:])
        self.recent = (self.recent + str(one.right))[-RECENT_KEPT:]
        if in_round:
            self.round = (self.round if len(self.round) < ROUND else "") + str(one.right)
            if len(self.round) == ROUND:
                self.round_end = attempt

    def add_to_check(self, key: str, *, attempt: int, right: bool, day: date) -> None:
        self.open_checks[key] = self.open_checks.get(key, "") + str(int(right))
        if len(self.open_checks[key]) == CHECK:
            self.checks, self.check_ended = self.checks + 1, self.totals.answers
            self.best_check = max(self.best_check, self.open_checks.pop(key).count("1"))
            if self.best_check >= PASS_MARK and not self.finished:
                self.finished = day.isoformat()
                self.gain([Gain(attempt, "finished")])

    def gain(self, gains: Iterable[Gain]) -> None:
        """Keeps those that are new. A level that is lost and won back is no news."""
        had = {(gain.code, gain.subject) for gain in self.gains}
        self.gains = [*self.gains, *(gain for gain in gains if (gain.code, gain.subject) not in had)]

    def _add_day(self, day: date, one: Totals) -> None:
        _add(self.days, day.isoformat(), one)
        if len(self.days) > DAYS_KEPT:
            oldest = date.fromisoformat(min(self.days))
            del self.days[oldest.isoformat()]
            self.run_before = self.run_before + 1 if (oldest + _DAY).isoformat() in self.days else 0


def _add(totals: dict[str, Totals], name: str, one: Totals) -> None:
    totals[name] = Totals.of([totals.get(name, Totals()), one])
