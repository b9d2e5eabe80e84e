"""Every route of the site, and who may use it. Each module here lists an area's, in `ROUTES`.

A module may also have `furnish(world)`, which adds what its routes need to the world of `test_access.py`,
and `SECRETS`, each a text with those who may see it on any page.
"""

from types import SimpleNamespace

TEACHERS = {"teacher", "co-teacher"}
PUPILS = {"learner", "classmate"}
USERS = TEACHERS | PUPILS | {"invited", "other-teacher", "ex-teacher"}
ANYBODY = USERS | {"guest", "visitor"}  # a visitor is a guest who has played in a quiz and is in a class's round

SURE = {"sure": "on"}


class Route(SimpleNamespace):
    """Who may use it, which of the world's things fill its address, and a form that would change something."""

    def __init__(self, who, *args, form=None, query="", post_only=False):
        super().__init__(who=who, args=args, form=form or {}, query=query, post_only=post_only)
