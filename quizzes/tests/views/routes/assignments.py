from quizzes.tests.school import HAND

from . import PUPILS, TEACHERS, USERS, Route

ROUTES = {
    "sets": Route(USERS),
    "homework-list": Route(TEACHERS, "classroom"),
    "save-hand": Route(USERS, query=HAND),
    "set": Route({"teacher"}, "set", form={"delete": 1}),
    "change-hand": Route({"teacher"}, "set", "hand", form={"remove": 1}, post_only=True),
    "do-homework": Route(PUPILS, "homework"),
    "save-attempt": Route(TEACHERS, "classroom", "attempt", form={"new_set": "Mine"}),
    "new-homework": Route(TEACHERS, "classroom", form=lambda w: {"skills": "basics", "number": 1, "due": w.due}),
    "homework-report": Route(TEACHERS, "classroom", "homework", form={"delete": 1}),
    "homework-csv": Route(TEACHERS, "classroom", "homework"),
    "homework-answers": Route(TEACHERS, "classroom", "homework", "member"),
    "homework-plan": Route(TEACHERS, "classroom", form=lambda w: {"start": w.due[:10]}),
    "homework-preview": Route(TEACHERS, "classroom", "homework"),
    "homework-edit": Route(TEACHERS, "classroom", "homework", form=lambda w: {"title": "New", "due": w.due}),
    "homework-again": Route(TEACHERS, "classroom", "test", form=lambda w: {"due": w.due}),
    "homework-release": Route(TEACHERS, "classroom", "test", form={"release": 1}),
}


def furnish(world):
    world.test = world.room.set_homework(kind="test", number=2).pk
