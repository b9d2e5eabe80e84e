from quizzes.tests.live_round import Quiz, Round

from . import TEACHERS, USERS, Route


def furnish(world):
    finished = Round(world.room)
    finished.step("ask")
    world.people["classmate"].ask("/live/").get_wrong()
    finished.step("end")
    running = Round(world.room)
    world.finished_round, world.round = finished.pk, running.pk
    quiz = Quiz(world.room.teacher)
    visitor = world.people["visitor"] = quiz.visit("Secret Visitor")
    quiz.step("ask")
    visitor.ask("/live/").get_wrong()
    quiz.step("reveal")
    running.visit("Secret Visitor", visitor)
    world.quiz, world.visitors_miss = quiz.pk, visitor.learner.attempts.get().pk
    for pupil in ("learner", "classmate"):
        world.people[pupil].get("/live/")


SECRETS = {"Secret Visitor": TEACHERS | {"visitor"}}
ROUTES = {
    "live": Route(USERS | {"visitor"}),
    "live-practise": Route({"visitor"}, "visitors_miss"),
    "new-quiz": Route(USERS, form={"skills": "basics"}),
    "quiz": Route({"teacher"}, "quiz", form={"step": "ask"}),
    "live-list": Route(TEACHERS, "classroom"),
    "live-new": Route(TEACHERS, "classroom", form={"skills": "basics"}),
    "live-projector": Route(TEACHERS, "classroom", "round", form={"step": "ask"}),
    "live-report": Route(TEACHERS, "classroom", "finished_round"),
    "worksheet": Route(TEACHERS, "classroom", query="skills=basics&number=1&key=1"),
    "project-attempt": Route(TEACHERS, "classroom", "attempt"),
}
