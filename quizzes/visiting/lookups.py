"""The three rows that nearly every request reads: its sign-in, its user and its learner."""

from functools import cache
from typing import TypeVar

from django.db import connection
from django.db.models import Model

M = TypeVar("M", bound=Model)


def look_up(model: type[M], *, lock: bool = False, **unique: str | int) -> M | None:
    """As `objects.filter(field=value).first()`, but the SQL is built only once. That costs more than running it."""
    ((field, value),) = unique.items()
    return next(iter(model._default_manager.raw(_select(model, field, lock), [value])), None)


@cache
def _select(model: type[Model], field: str, lock: bool) -> str:
    sql, _ = model._default_manager.filter(**{field: 1}).order_by().query.sql_with_params()
    return f"{sql} FOR UPDATE" if lock and connection.features.has_select_for_update else sql
