"""Random histories of a class, after which every page and export shows the marks that a plain model predicts."""

import csv
import io
import re
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from random import Random

import pytest
from openpyxl import load_workbook

from quizzes.learning import practice
from quizzes.models import User
from quizzes.tests.person import PASSWORD, values
from quizzes.tests.school import Room, body
from quizzes.words.assignments import STATUS_NAMES

HOUR = timedelta(hours=1)


@dataclass(eq=False)
class Pupil:
    name: str
    person: object
    joined: datetime
    where: str = "here"  # or "left", "removed" or "moved"
    managed: bool = True


@dataclass(eq=False)
class Work:
    pk: int
    is_test: bool
    number: int
    due: datetime
    chosen: set | None
    closed: datetime | None = None
    excused: set = field(default_factory=set)
    answers: dict = field(default_factory=dict)  # by pupil: for each question, when, whether right and whether late


def rounded(shares):
    if not shares:
        return ""
    mean = 100 * sum(shares) / len(shares)
    return str((Decimal(mean.numerator) / mean.denominator).quantize(1, ROUND_HALF_UP))


class History:
    def __init__(self, rng, clock):
        self.rng, self.clock, self.now = rng, clock, datetime(2031, 3, 1, tzinfo=UTC)
        clock(self.now)
        self.room = Room()
        self.other, self.pupils, self.works = Room(self.room.teacher, "Other"), [], []

    def tick(self, time):
        self.now += time
        self.clock(self.now)
        for work in self.works:
            if work.is_test and not work.closed and self.now > work.due:
                work.closed = work.due

    def here(self, managed=False):
        return [pupil for pupil in self.pupils if pupil.where == "here" and (pupil.managed or not managed)]

    def member(self, pupil):
        return self.room.classroom.members.get(learner__user=pupil.person.user).pk

    def some_time(self, earliest):
        return (self.now + self.rng.randint(earliest, 30) * HOUR).replace(minute=59, second=59)

    def join(self):
        name = f"Pupil {User.objects.count():02}{self.now:%d%H%M}"
        self.pupils.append(Pupil(name, self.room.join(name), self.now))

    def set(self):
        chosen = set(self.rng.sample(self.here(), 1)) if self.here() and self.rng.random() < 0.25 else None
        is_test, number, due = self.rng.random() < 0.5, self.rng.randint(1, 3), self.some_time(1)
        form = {"kind": "test" if is_test else "homework", "learners": [self.member(each) for each in chosen or ()]}
        made = self.room.set_homework(skills=["basics"], number=number, due=due.isoformat(), **form)
        self.works.append(Work(made.pk, is_test, number, due, chosen))

    def answer(self):
        pairs = [(work, pupil) for work in self.works for pupil in self.here() if self.can_answer(work, pupil)]
        for work, pupil in self.rng.sample(pairs, min(len(pairs), 2)):
            question, right = pupil.person.ask(f"/homework/{work.pk}/"), self.rng.random() < 0.6
            question.get_right() if right else question.get_wrong()
            work.answers.setdefault(pupil, []).append((self.now, right, self.now > work.due))
            self.tick(timedelta(seconds=1))

    def can_answer(self, work, pupil):
        unfinished = len(work.answers.get(pupil, ())) < work.number
        return unfinished and not work.closed and (work.chosen is None or pupil in work.chosen)

    def wait(self):
        self.tick(self.rng.randint(3, 15) * HOUR)

    def close(self):
        for work in [work for work in self.works if work.is_test][-1:]:
            self.room.post(f"homework/{work.pk}/release/")
            work.closed = work.closed or self.now

    def edit(self):
        work = self.rng.choice(self.works)
        due, ticked = self.some_time(1 if work.is_test else -10), (work.chosen or set()) & set(self.here())
        form = {"due": due.isoformat(), "title": f"Work {work.pk}", "learners": [self.member(each) for each in ticked]}
        self.room.post(f"homework/{work.pk}/edit/", form)
        if not work.closed:
            work.due = due
            for answers in work.answers.values():
                answers[:] = [(at, right, late and at > due) for at, right, late in answers]

    def excuse(self):
        if self.here():
            work, pupil = self.rng.choice(self.works), self.rng.choice(self.here())
            self.room.post(f"homework/{work.pk}/learners/{self.member(pupil)}/", {"excused": "on"})
            work.excused.add(pupil)

    def go(self):
        for pupil in self.rng.sample(self.here(), min(len(self.here()), 1)):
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
        kept, other = self.rng.sample(self.here(managed=True), 2)
        self.room.act("merge", kept.person.user, other.person.user, keep=kept.person.user.pk)
        self.pupils.remove(other)
        kept.joined = min(kept.joined, other.joined)
        for work in self.works:
            both = work.answers.get(kept, []), work.answers.pop(other, [])
            work.answers[kept] = [min(own[n] for own in both if n < len(own)) for n in range(max(map(len, both)))]
            for named in (work.chosen or set(), work.excused):
                if other in named:
                    named.add(kept)

    def mark(self, work, pupil):
        """Its status, and the share that was right if it has a score."""
        answers = work.answers.get(pupil, [])
        share = Fraction(sum(right for _, right, _ in answers), work.number)
        joined_later = pupil.joined > min(work.due, work.closed or work.due)
        if pupil in work.excused:
            return "excused", None
        if len(answers) == work.number:
            return "late" if any(late for *_, late in answers) and not joined_later else "done", share
        if work.chosen is not None and pupil not in work.chosen:
            return "not-set", None
        if joined_later:
            return "joined-later", None
        if work.closed or self.now > work.due:
            return ("unfinished", share) if answers else ("missing", None)
        return "started" if answers else "not-started", None

    def check(self):
        room, pupils = self.room, sorted(self.here(), key=lambda pupil: pupil.name)
        works = sorted(self.works, key=lambda work: (work.due, work.pk))
        marks = {(work, pupil): self.mark(work, pupil) for work in works for pupil in pupils}
        averages = [self.check_work(work, [marks[work, pupil] for pupil in pupils]) for work in works]
        page = room.get("gradebook/").text.split('class="for-print"')[0]
        lines = page.split("data-learner=")[1:]
        book = list(load_workbook(io.BytesIO(room.get("gradebook.xlsx").getvalue())).active.values)[1:]
        sheet = list(csv.reader(body(room.get("gradebook.csv")).splitlines()))[1:]
        assert sheet == [["" if cell is None else str(cell) for cell in row] for row in book]
        for pupil, row, line in zip(pupils, sheet, lines, strict=True):
            own = [(work, *marks[work, pupil]) for work in works]
            counted = [share or Fraction() for _, status, share in own if share is not None or status == "missing"]
            cells = [STATUS_NAMES[status] if share is None else str(share * work.number) for work, status, share in own]
            assert row[3 : 5 + len(works)] == [rounded(counted), *cells, str(len(counted))]
            assert re.search('data-average="(.*?)"', line)[1] == rounded(counted)
            scores = [f"{share * work.number}/{work.number}" for work, _, share in own if share is not None]
            assert re.findall(r">(\d+/\d+)<", line) == scores
            self.check_pupil(pupil, own)
        assert not pupils or re.findall('data-average="(.*?)"', page)[len(pupils) :] == averages

    def check_work(self, work, marks):
        """Returns its average."""
        page, listed = self.room.get(f"homework/{work.pk}/"), [mark for mark in marks if mark[0] != "not-set"]
        average = rounded(
            [share for status, share in marks if share is not None and (work.is_test or status != "unfinished")]
        )
        assert (values(page, "data-status"), values(page, "data-average")) == ([mark[0] for mark in listed], [average])
        assert [(row["Status"], row["Percent"]) for row in self.room.sheet(f"homework/{work.pk}/scores.csv")] == [
            (STATUS_NAMES[status], rounded([] if share is None else [share])) for status, share in listed
        ]
        return average

    def check_pupil(self, pupil, own):
        def scores(page):
            return sorted(re.findall(r"\d+/\d+ \(\d+%\)", page.text))

        def written(marks):
            return sorted(f"{share * work.number}/{work.number} ({rounded([share])}%)" for work, _, share in marks)

        scored = [mark for mark in own if mark[2] is not None]
        assert scores(self.room.teacher.get(self.room.member_url(pupil.person))) == written(scored)
        told = [mark for mark in scored if mark[0].closed or not mark[0].is_test]
        assert scores(pupil.person.get("/classes/")) == written(told)
        assert not practice.rebuild(pupil.person.learner.pk, dry_run=True).changed


@pytest.mark.parametrize("seed", range(3))
def test_every_page_and_export_agrees_after_any_history(db, clock, seed):
    history = History(Random(seed), clock)
    weights = {"answer": 10, "set": 3, "wait": 3, "join": 2, "go": 2, "come_back": 2, "edit": 2}
    weights |= {"close": 1, "excuse": 1, "merge": 1}
    steps = ["join"] * 3 + ["set"] * 2 + history.rng.choices(list(weights), list(weights.values()), k=45)
    for number, step in enumerate(steps, 1):
        history.tick(timedelta(minutes=1))
        getattr(history, step)()
        if number % 25 == 0:
            history.check()
