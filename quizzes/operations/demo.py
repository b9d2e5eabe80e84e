"""A class of simulated learners, who answer real puzzles, so that a newcomer sees what a teacher would."""

import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random

from django.contrib.auth.hashers import make_password
from django.db import transaction

from quizzes.assignments import answering, closing, hand_sets, schedule, setting
from quizzes.assignments.sources import Source
from quizzes.classes import classes, membership
from quizzes.learning import practice
from quizzes.live import rounds, steps
from quizzes.mahjong.rules import DEFAULT_RULES
from quizzes.models import Assignment, Attempt, Classroom, Member, Mode, SetupCode, User
from quizzes.puzzles import kinds
from quizzes.puzzles.puzzle import Puzzle
from quizzes.puzzles.skills import MIXED
from quizzes.tutor import tutor
from quizzes.tutor.estimates import Estimates
from quizzes.tutor.observing import observe
from quizzes.visiting.tickets import Ticket

_NAMES = "Aiko Bruno Chen Dara Emeka Farah Goro Hana Ivan Jun Kiri Lena Mateo Noor"
_HABITS = (
    (),
    ("red-missed",),
    ("dragon-order",),
    (),
    ("kinds-not-tiles",),
    ("red-missed", "ura-missed"),
    ("no-wrap",),
    ("kan-indicator-missed",),
)
_BEGINNERS_SLIPS = 0.3  # until their first habit goes
_NOT_STARTED = 2
_DAYS = 30  # since the course began, so it has just ended
_EARLY_HABITS = ("indicator-as-dora", "no-wrap", "dragon-order", "red-missed", "kan-indicator-missed", "ura-missed")
_HANDS_IN_THE_ROUND = 6


@dataclass
class _Pupil:
    member: Member
    habits: dict[str, datetime]  # each with the time at which they lose it
    slips: float
    rng: Random

    def answer(self, puzzle: Puzzle, at: datetime) -> str:
        habits = [habit for habit, lost in self.habits.items() if at <= lost]
        mistaken = [puzzle.predictions[habit] for habit in habits if habit in puzzle.predictions]
        if mistaken and self.rng.random() < 0.9:
            return mistaken[0]
        is_beginner = at < min(self.habits.values())
        if self.rng.random() < (_BEGINNERS_SLIPS if is_beginner else self.slips):
            return self.rng.choice(puzzle.choices or ("", str(int(puzzle.answer) + 1)))
        return puzzle.answer


@transaction.atomic
def make(password: str, now: datetime, rng: Random) -> tuple[User, Classroom]:
    """Makes the class and its teacher. If they are there already, it only gives the teacher this password."""
    teacher, classroom = _made_before() or (User(username=_teachers_name()), None)
    teacher.set_password(password)
    teacher.save()
    if classroom:
        return teacher, classroom
    start = now - timedelta(days=_DAYS)
    classroom = classes.open_class(teacher, "Simulated beginners", DEFAULT_RULES, "UTC", start)
    classes.change(classroom, simulated=True)
    members = membership.import_names(classroom, [f"{name} (sim)" for name in _NAMES.split()], now, rng)
    classroom.members.update(joined=start)
    set_so_far = _set_assignments(classroom, teacher, now, rng)
    pupils = [
        _Pupil(member, _habits(index, now, rng), rng.choice((0.02, 0.05, 0.08, 0.2)), rng)
        for index, member in enumerate(rng.sample(members, len(members) - _NOT_STARTED))
    ]
    _use_cards([pupil.member.user for pupil in pupils])
    for pupil in pupils:
        attempts = _practise(pupil, now) + [attempt for each in set_so_far for attempt in _do(pupil, each, now)]
        Attempt.objects.bulk_create(sorted(attempts, key=lambda attempt: attempt.at))
        practice.rebuild(pupil.member.learner_id)
    closing.close_due(set_so_far, now)
    return teacher, classroom


def _habits(index: int, now: datetime, rng: Random) -> dict[str, datetime]:
    """A few that go during the course, and for most pupils one that lasts."""
    early = {habit: now - timedelta(days=rng.randint(8, 20)) for habit in rng.sample(_EARLY_HABITS, rng.randint(2, 4))}
    return early | dict.fromkeys(_HABITS[index % len(_HABITS)], now + timedelta(days=1))


def _use_cards(users: list[User]) -> None:
    """As if each had chosen a password. Nobody knows it."""
    SetupCode.objects.filter(user__in=users).delete()
    User.objects.filter(pk__in=[user.pk for user in users]).update(password=make_password(secrets.token_urlsafe()))


def _made_before() -> tuple[User, Classroom] | None:
    """Never a real person who has since joined its teachers. A class's key starts with the id of whoever opened it."""
    for classroom in Classroom.objects.filter(simulated=True):
        if teacher := User.objects.filter(pk=classroom.key.partition(":")[0], teachings__classroom=classroom).first():
            return teacher, classroom
    return None


def _teachers_name() -> str:
    """Never that of somebody real."""
    return f"demo-teacher-{secrets.token_hex(2)}" if User.objects.named("demo-teacher").exists() else "demo-teacher"


def _set_assignments(classroom: Classroom, teacher: User, now: datetime, rng: Random) -> list[Assignment]:
    notes = {
        "dragons": "Say the order aloud: white, green, red.",
        "red-fives": "Look for red fives before you look at the indicator.",
        "kan-dora": "Take one indicator at a time.",
        "double-dora": "One tile can be worth more than one.",
    }
    for skill, note in notes.items():
        hand = hand_sets.save_hand(
            teacher, "Four hands worth a second look", tutor.deal(skill, DEFAULT_RULES, rng), note
        )
    day, evening = timedelta(days=1), now.replace(hour=18, minute=0, second=0, microsecond=0)
    schedule.set_course(classroom, classroom.created.date(), classroom.created)
    from_set = Source.of_set(hand.hand_set)
    setting.publish(setting.draft(classroom, from_set, 0, created=now - 3 * day, due=evening + 4 * day))
    held = evening - 12 * day
    live = rounds.start(classroom, Source(["wraparound", "dragons", "red-fives"]), held)
    for step in ["ask", "reveal"] * _HANDS_IN_THE_ROUND + ["end"]:
        steps.take(live, step, rng, held)
    return list(classroom.assignments.order_by("pk"))


def _practise(pupil: _Pupil, now: datetime) -> list[Attempt]:
    """A few sittings, in which the tutor chooses the puzzles. For some the last is going on now."""
    rng, estimates, attempts = pupil.rng, Estimates(), list[Attempt]()
    days = sorted(rng.sample(range(1, _DAYS), rng.randint(2, 4)), reverse=True) + [0] * (rng.random() < 0.5)
    for sitting, days_ago in enumerate(days):
        at = now - timedelta(days=days_ago, minutes=rng.randint(6, 20))
        skill, mode = (MIXED, Mode.MIXED) if sitting % 2 else (None, Mode.PATH)
        for _ in range(rng.randint(8, 14)):
            ticket = Ticket(tutor.choose(estimates, skill, DEFAULT_RULES, rng, at).puzzle, mode, at)
            attempts.append(attempt := _attempt(pupil, ticket))
            at = attempt.at
            answer, on_path = attempt.answer or None, ticket.policy.on_path
            observe(estimates, ticket.puzzle, answer, number=len(attempts), named=False, at=at, on_path=on_path)
    return attempts


def _do(pupil: _Pupil, assignment: Assignment, now: datetime) -> list[Attempt]:
    rng, identity, attempts = pupil.rng, f"user:{pupil.member.user.pk}", []
    earliest, day = max(assignment.created, assignment.opens or assignment.created), timedelta(days=1)
    is_homework = assignment.kind == Assignment.Kind.HOMEWORK
    latest = (assignment.due if is_homework else earliest) + day
    at = earliest + (min(latest, now) - earliest) * rng.uniform(0.02, 0.97)
    chances = (7, 1, 2) if is_homework else (19, 0, 1)  # of doing all of it, half, and none
    for number in range(rng.choices((assignment.number, assignment.number // 2, 0), chances)[0]):
        attempts.append(_attempt(pupil, answering.question(assignment, identity, number + 1, at)))
        at = attempts[-1].at
        attempts[-1].late = is_homework and at > assignment.due
    return attempts


def _attempt(pupil: _Pupil, ticket: Ticket) -> Attempt:
    """Ungraded: `practice.rebuild` grades it, as it would a real one."""
    at = ticket.issued + timedelta(seconds=pupil.rng.uniform(4, 20))
    return Attempt(
        learner=pupil.member.learner,
        key=ticket.key,
        mode=ticket.mode,
        skill=ticket.puzzle.skill,
        shown=kinds.store(ticket.puzzle),
        answer=pupil.answer(ticket.puzzle, at),
        at=at,
        day=at.date(),
        milliseconds=(at - ticket.issued) // timedelta(milliseconds=1),
        right=False,
        replay_order=round(at.timestamp() * 1_000_000),
        **ticket.place._asdict(),
    )
