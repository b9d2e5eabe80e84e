"""Uses every part of the site once, for `scripts/keep_release.py`, and prints what a later release must still show."""

import json
from datetime import timedelta
from pathlib import Path
from random import Random

from django.apps import apps
from django.utils import timezone

from quizzes.assignments import closing, hand_sets, setting
from quizzes.assignments.sources import Source
from quizzes.classes import classes, membership
from quizzes.mahjong.rules import read_rules
from quizzes.models import Attempt, GameWin, Member, Mode
from quizzes.puzzles.kinds import KINDS
from quizzes.puzzles.skills import SKILLS
from quizzes.tests.person import PASSWORD, Person, values
from quizzes.tests.school import Room

HOUSE = "online-sanma.reds-021.kanura-off.han13-no-limit.dice-on.permanent-7p.flowers-on.dotted-on"


def _practise(learner):
    for skill in SKILLS:
        learner.ask(f"/practice/?skill={skill}").get_right(zone="Asia/Tokyo")
        learner.ask(f"/practice/?skill={skill}&rules={HOUSE}").get_wrong()
    learner.ask("/practice/").answer("", show="1")
    learner.play(1, f"/practice/round/{Attempt.objects.latest('pk').pk}/retry/1/")
    learner.ask("/practice/?view=table").get_wrong()
    learner.ask("/practice/?skill=dragons&view=bare").get_right(hinted="1")
    learner.play(1, "/practice/prove/melds/")
    learner.play(20, "/practice/check/1/")
    learner.play(5, "/daily/")
    learner.play(1, "/practice/review/1/")
    learner.play(40, habit="red-missed")
    learner.play(1, "/learn/winds/")
    learner.play(2, learner.post("/sprint/", {"course": "hands"}).url)
    with (Path(__file__).parents[1] / "records" / "samples" / "game.xml").open("rb") as record:
        learner.post("/games/", {"records": record})
    learner.play(1, f"/games/{GameWin.objects.first().game_id}/wins/1/")


def _sit_tests(room, learner, now):
    """One that is released, which it returns, and a timed one like it whose answer stays withheld."""
    far = now + timedelta(days=36500)
    first = setting.publish(
        setting.draft(room, Source(["mixed"]), 2, kind="test", title="First test", due=far, created=now)
    )
    learner.play(2, f"/homework/{first.pk}/")
    closing.close(first, now)
    second = setting.publish(setting.draft_again(first, due=far, created=now, minutes=30), [learner.learner.pk])
    learner.post(f"/homework/{second.pk}/", {"start": 1})
    learner.play(1, f"/homework/{second.pk}/")
    return first


def _play_a_round(room, teacher, learner):
    projector = teacher.post(f"{room.get_absolute_url()}live/new/", {"skills": "wraparound", "view": "table"}).url
    for step in ("ask", "again"):
        teacher.post(projector, {"step": step})
        learner.play(1, "/live/", habit="no-wrap")
        teacher.post(projector, {"step": "reveal"})
    teacher.post(projector, {"step": "end"})
    return projector


def _run_a_term(teacher):
    """A second class: a course, names without passwords, a leaver, a request, and marks on paper. Returns its pages."""
    room = Room(teacher, "Term")
    room.post("homework/plan/", {"start": timezone.localdate()})
    ann, bo = room.walk_in("Ann Walker"), room.walk_in("Bo Leaver")
    room.walk_in("Ann Walker")
    room.act("remove", bo.user)
    member, test = room.classroom.members.get(), room.classroom.assignments.filter(kind="test").earliest("due")
    Member.objects.filter(pk=member.pk).update(school_id="S-1001")
    ann.play(1, f"/homework/{room.classroom.assignments.filter(kind='homework').earliest('pk').pk}/")
    granted = f"homework/{test.pk}/learners/{member.pk}/"
    room.post(granted, {"extra_minutes": 25, "excused": "on"})
    paper = room.post("worksheet/marks/?skills=winds", {"title": "On paper", f"right-{member.pk}": 7}).url
    return {
        paper: "7/10",
        room.url + granted: 'value="25"',
        f"{room.url}homework/": "Week 4",
        f"{room.url}growth/": "data-week",
        f"{room.url}gradebook.csv?for=canvas": "S-1001",
    }


def _hold_a_quiz(host):
    projector, visitor = host.post("/quiz/new/", {"skills": "basics"}).url, Person()
    visitor.post(f"/join/{values(host.get(projector), 'data-join-code')[0]}/", {"name": "Visitor"})
    host.post(projector, {"step": "ask"})
    visitor.play(1, "/live/")
    host.post(projector, {"step": "reveal", "hands-1": 3})
    host.post(projector, {"step": "end"})


def fill():
    import dorasite.wsgi  # noqa: F401 - builds the static files

    now, teacher, learner, guest = timezone.now(), Person().sign_up("teacher"), Person().sign_up("learner"), Person()
    guest.play(3)
    _practise(learner)
    room = classes.open_class(teacher.user, "Club", read_rules("m-league.ura-off"), "Asia/Tokyo", now)
    learner.post(f"/join/{room.join_code}/", {"name": "王小明"})
    membership.import_names(room, ["Test Learner"], now, Random(1))
    saved = hand_sets.save_hand(teacher.user, "Hard hands", Attempt.objects.first().puzzle, "Look twice.")
    for source in (Source(["winds", "limits"]), Source.of_set(saved.hand_set)):
        work = setting.publish(setting.draft(room, source, 2, due=now + timedelta(days=7), created=now))
        learner.play(work.number, f"/homework/{work.pk}/")
    test, projector = _sit_tests(room, learner, now), _play_a_round(room, teacher, learner)
    term = _run_a_term(teacher)
    _hold_a_quiz(teacher)
    models = apps.get_app_config("quizzes").get_models()
    assert {model.__name__ for model in models if not model.objects.exists()} <= {"ListDraft", "ThrottleCount"}
    assert Attempt.objects.filter(withheld=True).count() == 1
    assert {each.mode for each in Attempt.objects.all()} == set(Mode)
    assert {each.puzzle.kind for each in Attempt.objects.all()} == set(KINDS)
    attempts = {each.pk: [each.puzzle.answer, each.right] for each in learner.learner.attempts.filter(withheld=False)}
    facts = {
        "password": PASSWORD,
        "attempts": attempts,
        "guest": {"cookie": guest.cookies["guest"].value, "attempts": 3},
        "class": {"url": room.get_absolute_url(), "learners": ["Test Learner", "王小明"]},
        "habits": [each.mistake for each in learner.learner.estimates.habits()],
        "pages": {
            "learner": {
                f"/games/{GameWin.objects.first().game_id}/wins/1/": 'data-verdict="right"',
                "/practice/check/": "data-finished",
            },
            "teacher": {
                f"/sets/{saved.hand_set.pk}/": "Look twice.",
                f"{room.get_absolute_url()}homework/{work.pk}/": "Hard hands",
                f"{room.get_absolute_url()}homework/{test.pk}/": "First test",
                f"{projector}report/": "王小明",
                f"{room.get_absolute_url()}gradebook/": "2/2",
                **term,
            },
        },
    }
    print(json.dumps(facts))
