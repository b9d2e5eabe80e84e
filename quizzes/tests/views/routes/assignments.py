from quizzes.tests.school import HAND

from . import PUPILS, TEACHERS, USERS, Route

ROUTES = {
    "sets": Route(USERS),
    "assignments": Route(TEACHERS, "classroom"),
    "save-hand": Route(USERS, query=HAND),
    "set": Route({"teacher"}, "set", form={"delete": 1}),
    "change-hand": Route({"teacher"}, "set", "hand", form={"remove": 1}, post_only=True),
    "do-assignment": Route(PUPILS, "homework"),
    "save-attempt": Route(TEACHERS, "classroom", "attempt", form={"new_set": "Mine"}),
    "new-assignment": Route(TEACHERS, "classroom", form=lambda w: {"skills": "basics", "number": 1, "due": w.due}),
    "assignment": Route(TEACHERS, "classroom", "homework", form={"delete": 1}),
    "assignment-csv": Route(TEACHERS, "classroom", "homework"),
    "assignment-learner": Route(TEACHERS, "classroom", "homework", "member", form={"excused": 1}),
    "assignment-marks": Route(TEACHERS, "classroom", "paper", form=lambda w: {f"right-{w.member}": 2}),
    "worksheet-marks": Route(TEACHERS, "classroom", query="skills=basics", form=lambda w: {f"right-{w.member}": 2}),
    "assignment-plan": Route(TEACHERS, "classroom", form=lambda w: {"start": w.due[:10]}),
    "copy-class": Route(TEACHERS, "classroom", form=lambda w: {"name": "Next term", "start": w.due[:10]}),
    "assignment-preview": Route(TEACHERS, "classroom", "homework"),
    "assignment-edit": Route(TEACHERS, "classroom", "homework", form=lambda w: {"title": "New", "due": w.due}),
    "assignment-again": Route(TEACHERS, "classroom", "test", form=lambda w: {"due": w.due}),
    "assignment-release": Route(TEACHERS, "classroom", "test", form={"release": 1}),
}


def furnish(world):
    world.test = world.room.set_homework(kind="test", number=2).pk
    world.paper = world.room.type_in({}).pk
