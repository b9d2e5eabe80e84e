"""A class that does random things on the site, beside a plain model of the marks that should follow."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from quizzes.tests.live_round import Round
from quizzes.tests.person import PASSWORD, values
from quizzes.tests.school import Room

HOUR = timedelta(hours=1)


@dataclass(eq=False)
class Pupil:
    name: str
    person: object
    joined: datetime
    where: str = "here"  # or "left", "removed" or "moved"
    managed: bool = True


class Answer(NamedTuple):
    order: int
    at: datetime
    right: bool
    late: bool


@dataclass
class Part:
    answers: dict = field(default_factory=dict)  # by question
    chosen: bool = False
    excused: bool = False
    due: datetime | None = None
    extra: timedelta = timedelta()
    reopened: bool = False
    timed_out: bool = False
    typed: int | None = None

    def forgive(self, due):
        self.answers = {n: each._replace(late=each.late and each.at > due) for n, each in self.answers.items()}


class Expected(NamedTuple):
    status: str
    right: int | None = None
    out_of: int = 0

    @property
    def share(self):
        return None if self.right is None else Fraction(self.right, self.out_of)


@dataclass(eq=False)
class Work:
    pk: int
    kind: str
    number: int
    due: datetime
    for_all: bool = True
    closed: datetime | None = None
    report: str = ""
    follows: "Work | None" = None
    parts: dict = field(default_factory=dict)

    def part(self, pupil):
        return self.parts.setdefault(pupil, Part())

    def due_for(self, part):
        return part.due or self.due + part.extra

    def holds(self, part):
        return self.kind == "test" and (not self.closed or part.reopened)

    def is_past(self, part, now):
        return bool(self.closed and not part.reopened) or part.timed_out or now > self.due_for(part)

    def close(self, moment):
        self.closed = self.closed or moment
        for part in self.parts.values():
            part.due, part.reopened = part.due and min(part.due, moment), False

    def mark(self, pupil, now):
        part = self.part(pupil)
        answers = part.answers.values()
        right = sum(answer.right for answer in answers)
        joined_later = not part.due and pupil.joined > min(self.due, self.closed or self.due)
        if part.excused:
            return Expected("excused")
        if part.typed is not None:
            return Expected("done", part.typed, self.number)
        if len(answers) == self.number or (answers and self.kind == "live"):
            late = any(answer.late for answer in answers) and not joined_later
            return Expected("late" if late else "done", right, len(answers))
        if not (self.for_all or part.chosen):
            return Expected("not-set")
        if joined_later:
            return Expected("joined-later")
        if self.kind in ("live", "paper"):
            return Expected("absent" if self.kind == "live" else "missing")
        if self.is_past(part, now):
            return Expected("unfinished", right, self.number) if answers else Expected("missing")
        return Expected("started" if answers else "not-started")


class History:
    def __init__(self, rng, clock):
        self.rng, self.clock, self.now, self.counter = rng, clock, datetime(2031, 3, 1, tzinfo=UTC), count(100)
        clock(self.now)
        self.room = Room()
        self.other, self.pupils, self.works = Room(self.room.teacher, "Other"), [], []

    def tick(self, time):
        self.now += time
        self.clock(self.now)
        for work in self.of_kind("test"):
            last = max([work.due, *(work.due_for(part) for part in work.parts.values() if not part.excused)])
            if not work.closed and self.now > last:
                work.close(last)
            for part in work.parts.values():
                part.reopened = part.reopened and self.now <= part.due

    def of_kind(self, *kinds):
        return [work for work in self.works if work.kind in kinds]

    def here(self, managed=False):
        return [pupil for pupil in self.pupils if pupil.where == "here" and (pupil.managed or not managed)]

    def some(self, things, most=1):
        return self.rng.sample(things, min(len(things), most))

    def pairs(self, *kinds):
        return [(work, pupil, work.part(pupil)) for work in self.of_kind(*kinds) for pupil in self.here()]

    def member(self, pupil):
        return self.room.classroom.members.get(learner__user=pupil.person.user)

    def some_time(self, earliest):
        return (self.now + self.rng.randint(earliest, 30) * HOUR).replace(minute=59, second=59)

    def join(self):
        name = f"Pupil {next(self.counter)}"
        self.pupils.append(Pupil(name, self.room.join(name), self.now))

    def set(self):
        chosen = self.some(self.here()) if self.rng.random() < 0.25 else []
        kind = self.rng.choice(["test", "homework"]) if self.works else "test"
        number, due = self.rng.randint(1, 3), self.some_time(1)
        form = {"kind": kind, "learners": [self.member(each).pk for each in chosen]}
        made = self.room.set_homework(skills=["basics"], number=number, due=due.isoformat(), **form)
        parts = {pupil: Part(chosen=True) for pupil in chosen}
        self.works.append(Work(made.pk, kind, number, due, not chosen, report=made.get_absolute_url(), parts=parts))

    def again(self):
        test, due = self.of_kind("test")[0], self.some_time(1)
        report = self.room.post(f"homework/{test.pk}/again/", {"due": due.isoformat()}).url
        self.works.append(Work(int(report.split("/")[-2]), "test", test.number, due, report=report, follows=test))

    def give(self, work, pupil, url, number):
        question, right, part = pupil.person.ask(url), self.rng.random() < 0.6, work.part(pupil)
        question.get_right() if right else question.get_wrong()
        part.answers[number] = Answer(next(self.counter), self.now, right, self.now > work.due_for(part))

    def answer(self):
        owed = [
            (work, pupil, part)
            for work, pupil, part in self.pairs("homework", "test")
            if len(part.answers) < work.number and (work.for_all or part.chosen)
            if work.kind == "homework" or not work.is_past(part, self.now)
        ]
        for work, pupil, part in self.some(owed, 3):
            self.give(work, pupil, f"/homework/{work.pk}/", len(part.answers) + 1)

    def live(self):
        round_ = Round(self.room, skills="basics")
        work = Work(round_.stored.assignment_id, "live", 2, self.now, closed=self.now, report=f"{round_.url}report/")
        for number in (1, 2):
            round_.step("ask")
            for pupil in self.some(self.here(), 2):
                self.give(work, pupil, "/live/", number)
            round_.step("reveal")
        round_.step("end")
        self.works.append(work)
        for pupil in work.parts:
            mark, phone = work.mark(pupil, self.now), pupil.person.get("/live/")
            assert f"{mark.right} of {mark.out_of} right" in phone.text, values(phone, "data-score")

    def paper(self):
        parts = {pupil: Part(typed=self.rng.randint(0, 4)) for pupil in self.some(self.here(), 2)}
        made = self.room.type_in({self.member(pupil): part.typed for pupil, part in parts.items()})
        self.works.append(Work(made.pk, "paper", 4, self.now, report=made.get_absolute_url(), parts=parts))

    def wait(self):
        self.tick(self.rng.randint(3, 15) * HOUR)

    def look(self):
        """A test is known to have closed only once somebody has looked."""
        self.room.get("homework/")

    def step_back(self):
        self.look()
        self.tick(-self.rng.randint(1, 15) * HOUR)

    def close(self):
        for work in self.of_kind("test")[-1:]:
            self.look()
            self.room.post(f"homework/{work.pk}/release/")
            work.close(self.now)

    def edit(self):
        work = self.rng.choice(self.of_kind("homework", "test"))
        due = self.some_time(1 if work.kind == "test" else -10)
        ticked = [self.member(pupil).pk for pupil in self.here() if work.part(pupil).chosen]
        self.room.post(f"homework/{work.pk}/edit/", {"due": due.isoformat(), "title": "Edited", "learners": ticked})
        if not work.closed and due != work.due:
            work.due = due
            for part in work.parts.values():
                part.due, part.timed_out = part.due if part.due and part.due > due else None, False
                part.forgive(due)

    def grant(self, work, pupil, **fields):
        self.room.post(f"homework/{work.pk}/learners/{self.member(pupil).pk}/", fields)

    def excuse(self):
        for work, pupil, part in self.some(self.pairs("homework", "test", "live", "paper")):
            self.grant(work, pupil, excused="on")
            part.excused = True
            part.forgive(work.due_for(part))

    def later_time(self):
        for work, pupil, part in self.some(self.pairs("homework", "test"), 2):
            self.grant(work, pupil, due=(due := self.some_time(1)).isoformat())
            if due != part.due and (part.reopened or not part.answers if work.closed else due > work.due):
                part.due, part.reopened, part.timed_out = due, bool(work.closed), False
                part.forgive(due)

    def extra_time(self):
        for work, pupil, part in self.some([each for each in self.pairs("test") if not each[0].closed]):
            self.grant(work, pupil, extra_minutes=600)
            part.extra, part.timed_out = 10 * HOUR, part.timed_out and bool(part.extra)

    def go(self):
        for pupil in self.some(self.here()[1:]):
            pupil.where = self.rng.choice(["left", "removed", "moved"] if pupil.managed else ["left"])
            if pupil.where == "left":
                pupil.person.post(f"{self.room.url}leave/", {"old_password": PASSWORD})
                pupil.managed = False
            else:
                self.room.act(pupil.where[:-1], pupil.person.user, target=self.other.pk)

    def come_back(self):
        for pupil in self.pupils:
            if pupil.where == "left":
                self.room.join(pupil.name, pupil.person)
            elif pupil.where == "removed":
                self.room.act("put-back", pupil.person.user)
            elif pupil.where == "moved":
                self.other.act("move", pupil.person.user, target=self.room.pk)
            pupil.where = "here"

    def merge(self):
        if len(self.here(managed=True)) < 2:
            return
        kept, other = self.some(self.here(managed=True), 2)
        for pupil in (kept, other):
            pupil.person.get("/progress/")  # each has the verdicts that are due to them
        self.look()
        self.room.act("merge", kept.person.user, other.person.user, keep=kept.person.user.pk)
        self.pupils.remove(other)
        kept.joined = min(kept.joined, other.joined)
        for work in self.works:
            own, twin = work.part(kept), work.parts.pop(other, Part())
            told = any(part.answers and not work.holds(part) for part in (own, twin))
            own.answers |= {n: min(each, own.answers.get(n, each)) for n, each in twin.answers.items()}
            for name in vars(own).keys() - {"answers"}:
                either = [value for part in (own, twin) if (value := getattr(part, name)) is not None]
                setattr(own, name, max(either, default=None))
            if own.reopened and told:
                own.reopened, own.due = False, None
