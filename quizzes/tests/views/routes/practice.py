from . import ANYBODY, Route

ROUTES = {
    **{name: Route(ANYBODY) for name in ("home", "practice", "sprints", "progress", "history", "daily", "healthz")},
    "language": Route(ANYBODY, post_only=True),
    "check": Route(ANYBODY),
    "review": Route(ANYBODY, "one"),
    "take-check": Route(ANYBODY, "one"),
    "prove": Route(ANYBODY, "extra"),
    "real-table": Route(ANYBODY, post_only=True),
    "attempt": Route({"learner"}, "attempt"),
    "round": Route({"learner"}, "attempt"),
    "retry": Route({"learner"}, "attempt", "one"),
    "sprint": Route({"learner"}, "sprint"),
}


def furnish(world):
    world.extra = "limits"
    world.people["learner"].play(1, f"/practice/round/{world.attempt}/retry/1/")
