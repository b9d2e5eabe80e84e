from . import ANYBODY, Route

ROUTES = {
    **{name: Route(ANYBODY) for name in ("home", "practice", "sprints", "progress", "healthz")},
    "language": Route(ANYBODY, post_only=True),
    "attempt": Route({"learner"}, "attempt"),
    "round": Route({"learner"}, "attempt"),
    "retry": Route({"learner"}, "attempt", "one"),
    "sprint": Route({"learner"}, "sprint"),
}
