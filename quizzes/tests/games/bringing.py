"""Records to bring, and a way to bring them."""

import json

from django.core.files.uploadedfile import SimpleUploadedFile

from quizzes.tests.records.builders import SAMPLES, Deal, Won, xml_game
from quizzes.tests.shared import DATA

XML, JSON = (SAMPLES / "game.xml").read_bytes(), (SAMPLES / "game.json").read_bytes()
TOTALS = [4, 3, 6, 0, 2]  # of that game's wins; the last is thirteen orphans
OTHER = xml_game(Deal())  # one win, with 2 dora
DISPUTED = xml_game(Deal((Won(yaku=((8, 1), (52, 6))),)), Deal(index=1))  # the record says 6 for the first
BROKEN_ROUND = XML.replace(b'machi="71"', b'machi="x"')

_EXPECTED = DATA / "logs" / "expected.json"
REAL = json.loads(_EXPECTED.read_text()) if _EXPECTED.exists() else {}


def bring(person, *records, text="", name="game.xml"):
    return person.post("/games/", {"records": [SimpleUploadedFile(name, each) for each in records], "text": text})


def win_url(game, number):
    return f"/games/{game.pk}/wins/{number}/"


def game_of(person, record=XML):
    return bring(person, record).context["outcomes"][0].brought.game
