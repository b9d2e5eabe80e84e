"""A card from 1.1.0, whose cards worked once and for 14 days."""

import pytest

from scripts.keep_release import SETTINGS
from scripts.load.browser import Browser
from scripts.load.servers import Site

from .test_serve import change
from .test_stored_data import unpack

CODE = "YXDHT464A69T"  # of the unused card in that release's database


@pytest.mark.parametrize(("expires", "status"), [("2999-01-01", 200), ("2020-01-01", 404)])
def test_a_card_outlives_the_upgrade_unless_it_had_expired(data, expires, status):
    unpack("1.1.0", data)
    change(data / "dorasite.sqlite3", f"UPDATE quizzes_setupcode SET expires = '{expires} 00:00:00'")
    with Site(data, SETTINGS) as site:
        assert Browser(site.port).fetch(f"/card/{CODE}/").status == status
