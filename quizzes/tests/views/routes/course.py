from . import ANYBODY, Route

ROUTES = {
    **{name: Route(ANYBODY) for name in ("learn", "sheet", "glossary", "rule-sets", "most-dora", "table-tour")},
    "lesson": Route(ANYBODY, "skill"),
    "slides": Route(ANYBODY, "skill"),
}
