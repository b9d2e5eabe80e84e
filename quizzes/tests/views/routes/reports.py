from . import TEACHERS, Route

ROUTES = {
    **{name: Route(TEACHERS, "classroom") for name in ("class", "class-mistakes", "grid-csv", "attempts-csv")},
    **{
        name: Route(TEACHERS, "classroom")
        for name in ("gradebook", "gradebook-csv", "gradebook-xlsx", "growth", "growth-csv")
    },
    "class-learner": Route(TEACHERS, "classroom", "member", form={"name": "Renamed"}),
    "class-attempt": Route(TEACHERS, "classroom", "attempt"),
}
