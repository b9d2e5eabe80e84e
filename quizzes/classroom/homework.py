"""Setting homework, dealing it, and how far each learner is. Its answers are attempts that share a series."""

import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Max, Q, QuerySet

from quizzes.mahjong.rules import read_rules
from quizzes.models import Attempt, Classroom, HandSet, Homework, Learner, Member, Mode
from quizzes.puzzles import kinds
from quizzes.tutor import tutor
from quizzes.visiting.tickets import Ticket, fixed_question

from .by_hand import Given, HandReport, hand_report
from .by_hand import Spread as Spread
from .classes import Denied, check_running


@dataclass(frozen=True)
class Work:
    """One learner's work on one homework."""

    homework: Homework
    now: datetime
    answers: int = 0
    right: int = 0
    last: datetime | None = None

    @property
    def finished(self) -> bool:
        return self.answers >= self.homework.number

    @property
    def overdue(self) -> bool:
        return not self.finished and self.now > self.homework.due

    @property
    def status(self) -> str:
        """`done` by the due time, finished `late`, `started` or `not-started`."""
        if self.finished and self.last:
            return "late" if self.last > self.homework.due else "done"
        return "started" if self.answers else "not-started"


def set_homework(
    classroom: Classroom,
    *,
    due: datetime,
    now: datetime,
    title: str = "",
    skills: Sequence[str] = (),
    number: int = 0,
    hand_set: HandSet | None = None,
    key: str = "",
) -> Homework:
    """Takes a copy of the class's rules and the set's hands. The same `key` gets the homework that it made before."""
    check_running(classroom)
    hands = [{"shown": hand.shown, "note": hand.note} for hand in hand_set.hands.all()] if hand_set else []
    if hand_set and not hands:
        raise Denied("empty-set")
    fields = {
        "classroom": classroom,
        "title": title or (hand_set.name if hand_set else ""),
        "skills": [] if hands else list(skills),
        "number": len(hands) or number,
        "hands": hands,
        "rules": classroom.rule_set.full_code,
        "due": due,
        "created": now,
    }
    return Homework.objects.get_or_create(key=f"{classroom.pk}:{key or secrets.token_hex(16)}", defaults=fields)[0]


def question(homework: Homework, identity: str, number: int, now: datetime) -> Ticket:
    """Questions are numbered from 0, and the skills take turns."""
    key, rng = fixed_question(Mode.HOMEWORK, homework.series, identity, number)
    if homework.hands:
        puzzle = kinds.load(homework.hands[number]["shown"])
    else:
        puzzle = tutor.deal(homework.skills[number % len(homework.skills)], read_rules(homework.rules), rng)
    return Ticket(puzzle, Mode.HOMEWORK, now, key, homework.series)


def note_on(homework: Homework, attempt: Attempt) -> str:
    return next((hand["note"] for hand in homework.hands if hand["shown"] == attempt.shown), "")


def answers_to(*homework: Homework) -> QuerySet[Attempt]:
    # The index of series leaves out the empty one, and SQLite uses it only if the query says the same.
    return Attempt.objects.filter(mode=Mode.HOMEWORK, series__in=[each.series for each in homework]).exclude(series="")


def work_on(homework: Sequence[Homework], learner_ids: Sequence[int], now: datetime) -> list[list[Work]]:
    """For each homework, the work of each learner, in one query."""
    attempts = answers_to(*homework).filter(learner__in=learner_ids)
    figures = {"answers": Count("pk"), "rights": Count("pk", filter=Q(right=True)), "last": Max("at")}
    found = {(row[0], row[1]): row[2:] for row in attempts.values_list("series", "learner").annotate(**figures)}
    return [[Work(each, now, *found.get((each.series, pk), ())) for pk in learner_ids] for each in homework]


def set_for(learner: Learner) -> QuerySet[Homework]:
    """The homework of the learner's running classes."""
    if not learner.pk:
        return Homework.objects.none()
    found = Homework.objects.filter(classroom__members__learner=learner, classroom__archived=False)
    return found.select_related("classroom").order_by("due", "pk")


def work_of(learner: Learner, now: datetime) -> list[Work]:
    if not learner.class_rules:  # in no running class
        return []
    return [work for [work] in work_on(list(set_for(learner).defer("hands")), [learner.pk], now)]


def hand_reports(homework: Homework, members: Sequence[Member]) -> list[HandReport]:
    """For each hand of a set, who gave which answer, and the mistakes that give it."""
    if not homework.hands:
        return []
    by_learner = {member.learner_id: member for member in members}
    given: list[list[Given]] = [[] for _ in homework.hands]
    reached: Counter[int] = Counter()
    attempts = answers_to(homework).filter(learner__in=by_learner).order_by("pk")
    for learner, answer, mistakes in attempts.values_list("learner", "answer", "mistakes"):
        given[reached[learner]].append(Given(by_learner[learner], answer, mistakes))  # hands are answered in order
        reached[learner] += 1
    return [
        hand_report(number, kinds.load(hand["shown"]), answers, hand["note"])
        for number, (hand, answers) in enumerate(zip(homework.hands, given, strict=True), 1)
    ]
