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
}
