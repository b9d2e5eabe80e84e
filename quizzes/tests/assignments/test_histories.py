"""Random histories of a class, after which every page and export shows the marks that a plain model predicts."""

import csv
import io
import json
import re
from datetime import timedelta
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from random import Random

import pytest
from django.db.models import F
from django.urls import reverse
from openpyxl import load_workbook

from quizzes.learning import practice
from quizzes.tests.person import values
from quizzes.tests.school import body
from quizzes.words.assignments import STATUS_NAMES

from .history import Expected, History

WEIGHTS = {"answer": 10, "set": 3, "wait": 3, "later_time": 3, "join": 2, "go": 2, "come_back": 2, "edit": 2}
WEIGHTS |= dict.fromkeys(["close", "excuse", "merge", "live", "paper", "extra_time", "step_back"], 1)


def rounded(*shares):
    if not shares or None in shares:
        return ""
    mean = 100 * sum(shares) / len(shares)
    return str((Decimal(mean.numerator) / mean.denominator).quantize(1, ROUND_HALF_UP))


def counts(work, mark):
    """Whether it is in the learner's average."""
    return work.kind != "live" and (mark.right is not None or mark.status == "missing")


def rows_of(response):
    return list(csv.reader(body(response).splitlines()))


def check(history):
    room, pupils = history.room, history.here()
    works = sorted(history.works, key=lambda work: (work.due, work.pk))
    marks = {pupil: {work: work.mark(pupil, history.now) for work in works} for pupil in pupils}
    averages = [check_report(room, work, [marks[pupil][work] for pupil in pupils]) for work in works]
    page = room.get("gradebook/").text.split('class="for-print"')[0]
    assert re.findall('data-average="(.*?)"', page)[len(pupils) :] == averages
    book = list(load_workbook(io.BytesIO(room.get("gradebook.xlsx").getvalue())).active.values)[1:]
    sheet = rows_of(room.get("gradebook.csv"))[1:]
    assert sheet == [["" if cell is None else str(cell) for cell in row] for row in book]
    for (pupil, own), row, line in zip(marks.items(), sheet, page.split("data-learner=")[1:], strict=True):
        counted = [mark.share or 0 for work, mark in own.items() if counts(work, mark)]
        average = rounded(*map(Fraction, counted))
        cells = [STATUS_NAMES[mark.status] if mark.right is None else str(mark.right) for mark in own.values()]
        assert row[3 : 5 + len(works)] == [average, *cells, str(len(counted))]
        assert re.search('data-average="(.*?)"', line)[1] == average
        scores = [f"{mark.right}/{mark.out_of}" for mark in own.values() if mark.right is not None]
        assert re.findall(r">(\d+/\d+)<", line) == scores
        about = room.teacher.get(room.member_url(pupil.person))
        assert (scores_in(about), "".join(values(about, "data-average"))) == (written(own.values()), average)
        check_learner(history, pupil, own)
    check_school_files(room, marks)
    for repeat in (work for work in works if work.follows):
        check_growth(room, repeat, [(own[repeat.follows].share, own[repeat].share) for own in marks.values()])


def check_report(room, work, marks):
    """Returns its average."""
    page, listed = room.teacher.get(work.report), [mark for mark in marks if mark.status != "not-set"]
    counted = [mark for mark in marks if work.kind == "test" or mark.status != "unfinished"]
    average = rounded(*(mark.share for mark in counted if mark.right is not None))
    assert values(page, "data-status") == [mark.status for mark in listed]
    assert (scores_in(page), values(page, "data-average")) == (written(listed), [average])
    assert [(row["Status"], row["Percent"]) for row in room.sheet(f"homework/{work.pk}/scores.csv")] == [
        (STATUS_NAMES[mark.status], rounded(mark.share)) for mark in listed
    ]
    return average


def check_growth(room, repeat, shares):
    both, page = [pair for pair in shares if None not in pair], room.get("growth/")
    shown = bool(both and repeat.closed and repeat.follows.closed)
    figures = [rounded(*each) for each in zip(*both, strict=True)]
    assert values(page, "data-before") + values(page, "data-after") == figures * shown
    rows = [(row["Before"], row["After"]) for row in room.sheet("growth.csv")]
    assert rows == [(rounded(before), rounded(after)) for before, after in shares] * shown


def check_school_files(room, marks):
    room.classroom.members.update(school_id=F("name"))
    canvas, moodle = rows_of(room.get("gradebook.csv?for=canvas")), rows_of(room.get("gradebook.csv?for=moodle"))
    for own, points, percents in zip(marks.values(), canvas[2:], moodle[1:], strict=True):
        marked = [(mark, counts(work, mark)) for work, mark in own.items() if work.kind != "live"]
        blank = {"excused": "EX"}
        assert points[5:] == [str(mark.right or 0) if scored else blank.get(mark.status, "") for mark, scored in marked]
        assert percents[2:] == [rounded(mark.share) or "0" if scored else "-" for mark, scored in marked]


def check_learner(history, pupil, own):
    told, held = [], 0
    for work, mark in own.items():
        part = work.part(pupil)
        held += len(part.answers) * work.holds(part)
        if work.kind == "live" or mark.status == "not-set":
            continue
        told.append(Expected("handed-in") if work.holds(part) and mark.right is not None else mark)
        stopped = work.kind == "test" and work.is_past(part, history.now)
        if stopped or len(part.answers) == work.number or work.kind == "paper":
            summary = pupil.person.get(f"/homework/{work.pk}/")
            part.timed_out |= stopped and work.holds(part)
            score = [] if told[-1].right is None else [f"{mark.right}/{mark.out_of}"]
            assert values(summary, "data-status") == [told[-1].status]
            assert re.findall('class="score">(.*?)<', summary.text) == score
            assert not (work.holds(part) and 'class="mark ' in summary.text)
    assert scores_in(pupil.person.get("/classes/")) == written(told)
    data = json.loads(body(pupil.person.get(reverse("download-data"))))
    assert (len(data["awaiting_verdict"]) >= held, len(data["attempts"])) == (True, pupil.person.stored())
    assert not practice.rebuild(pupil.person.learner.pk, dry_run=True).changed


def scores_in(page):
    return sorted(re.findall(r"(\d+/\d+) (?:<small>)?\((\d+)%\)", page.text))


def written(marks):
    return sorted((f"{mark.right}/{mark.out_of}", rounded(mark.share)) for mark in marks if mark.right is not None)


@pytest.mark.parametrize("seed", [3, 5, 8])  # in these, both tests close in time for Growth
def test_every_page_and_export_agrees_after_any_history(db, clock, seed):
    """Each history takes every kind of step at least once."""
    history = History(Random(seed), clock)
    steps = [step for step, times in WEIGHTS.items() for _ in range(times)]
    steps += history.rng.sample(steps, 5)
    history.rng.shuffle(steps)
    for number, step in enumerate(["join"] * 3 + ["set", "again", "set", "answer", "answer"] + steps, 1):
        history.tick(timedelta(minutes=1))
        getattr(history, step)()
        history.tick(timedelta())
        if number in (25, len(steps) + 8):
            check(history)
