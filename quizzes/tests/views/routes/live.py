from . import TEACHERS, Route

ROUTES = {
    "project-attempt": Route(TEACHERS, "classroom", "attempt"),
}
