from quizzes.tests.school import HAND

from . import ANYBODY, Route

ROUTES = {
    "explain": Route(ANYBODY),
    "explain-json": Route(ANYBODY, query=HAND),
}
