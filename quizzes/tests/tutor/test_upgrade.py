"""Progress that 1.0.0 stored, with its shorter rows, after the migration that fills them in."""

from datetime import timedelta
from importlib import import_module
from pkgutil import iter_modules

import pytest
from django.apps import apps
from django.db import connection

from quizzes import migrations
from quizzes.models import Learner
from quizzes.tutor.estimates import Miss

from .test_stats import DAY, add

ESTIMATES = {
    "all": [9, 700, 100, 900, 600],
    "given": ["2"],
    "totals": [2],
    "misses": [["winds", "wind-order", 9]],
    "mistakes": {"wind-order": [300, 9, 1, 7, 8, 9]},
    "skills": {"basics": [660, 6, 3, 1, 739000, 3], "winds": [-100, 3, 0, 0, 739000, 3]},
}


def migration(ending):
    [name] = [module.name for module in iter_modules(migrations.__path__) if module.name.endswith(ending)]
    return import_module(f"quizzes.migrations.{name}")


@pytest.mark.django_db
def test_levels_habits_and_a_long_streak_from_the_first_release_go_on():
    days = {(DAY + timedelta(days=number)).isoformat(): [1, 1, 1, 900] for number in range(40, 100)}
    Learner.objects.create(guest="old", stored_estimates=ESTIMATES, stored_stats={"days": days, "run": 100})
    Learner.objects.create(guest="new")
    migration("whole_estimates").fill_in(apps, connection.schema_editor())
    migration("drop_stored_run").drop_run(apps, connection.schema_editor())

    old = Learner.objects.get(guest="old")
    assert [old.estimates.level(skill) for skill in ("basics", "winds", "melds")] == ["mastered", "learning", "new"]
    assert (old.estimates.standing("winds").introduced, old.estimates.needs_help([])) == (1, {"winds"})
    assert old.estimates.misses == [Miss("winds", "wind-order", 9, "")]
    add(old.stats, 100)
    assert old.stats.streak(DAY + timedelta(days=100)) == 101
    assert Learner.objects.get(guest="new").estimates.answers == 0
