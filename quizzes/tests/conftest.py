import os
import shutil
from datetime import datetime

import pytest
from django.utils import timezone, translation
from playwright.sync_api import sync_playwright

from quizzes.views.asking import CHANCE
from scripts.load.servers import Site

from .person import Person
from .school import Room

CHROMIUMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
ABOUT_PAGES = ("course", "display", "explain", "tests")  # folders whose own tests are of what is drawn, not stored


@pytest.fixture(autouse=True)
def _whitenoise_and_language(settings):
    settings.WHITENOISE_USE_FINDERS = settings.WHITENOISE_AUTOREFRESH = True
    yield
    translation.deactivate()


@pytest.fixture(autouse=True)
def _the_same_puzzles_every_run(settings):
    settings.SECRET_KEY = "homework and sprints are dealt from this"
    CHANCE.seed(1)


@pytest.fixture
def guest(db):
    return Person()


@pytest.fixture
def member(db):
    return Person().sign_up("member")


@pytest.fixture
def room(db):
    return Room()


@pytest.fixture
def clock(monkeypatch, settings):
    """Sets the time, from a datetime or its ISO form. Nobody is signed out by it."""
    settings.SESSION_COOKIE_AGE = 10**9

    def set_to(moment):
        moment = datetime.fromisoformat(moment) if isinstance(moment, str) else moment
        monkeypatch.setattr(timezone, "now", lambda: moment)

    return set_to


@pytest.fixture(scope="session")
def lacking():
    """Skips for want of a program, or fails where DORASITE_NO_SKIPS says that it must be there."""
    return pytest.fail if os.environ.get("DORASITE_NO_SKIPS") else pytest.skip


@pytest.fixture(scope="session")
def browser(lacking):
    path = os.environ.get("DORASITE_CHROMIUM") or next(filter(None, map(shutil.which, CHROMIUMS)), None)
    if not path:
        lacking("no Chromium: put one on PATH, or name it in DORASITE_CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def prepared(tmp_path_factory):
    """A data folder that has been started once: collecting static files is the slow part of a first start."""
    with Site(tmp_path_factory.mktemp("prepared") / "data") as site:
        pass
    return site.data


@pytest.fixture
def data(prepared, tmp_path):
    return shutil.copytree(prepared, tmp_path / "data")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Lets `-m database` pick the tests that are worth running again on another database."""
    for item in items:
        fixtures = set(getattr(item, "fixturenames", ()))
        stores = fixtures & {"db", "transactional_db"} or item.get_closest_marker("django_db")
        if stores and "browser" not in fixtures and item.path.parent.name not in ABOUT_PAGES:
            item.add_marker("database")
