from . import ANYBODY, Route

ROUTES = {
    **{name: Route(ANYBODY) for name in ("learn", "sheet", "glossary", "rule-sets", "most-dora")},
    "lesson": Route(ANYBODY, "skill"),
    "slides": Route(ANYBODY, "skill"),
}
