from quizzes.tests.live_round import Round

from . import TEACHERS, USERS, Route


def furnish(world):
    finished = Round(world.room)
    finished.step("ask")
    world.people["classmate"].ask("/live/").get_wrong()
    finished.step("end")
    world.finished_round, world.round = finished.pk, Round(world.room).pk
    for pupil in ("learner", "classmate"):
        world.people[pupil].get("/live/")


ROUTES = {
    "live": Route(USERS),
    "live-list": Route(TEACHERS, "classroom"),
    "live-new": Route(TEACHERS, "classroom", form={"skills": "basics"}),
    "live-projector": Route(TEACHERS, "classroom", "round", form={"step": "ask"}),
    "live-report": Route(TEACHERS, "classroom", "finished_round"),
    "worksheet": Route(TEACHERS, "classroom", query="skills=basics&number=1&key=1"),
    "project-attempt": Route(TEACHERS, "classroom", "attempt"),
}
