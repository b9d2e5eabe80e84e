"""Cards as markup."""

import re

from django.template.loader import render_to_string
from django.test import RequestFactory
from django.utils.html import strip_tags

from quizzes.mahjong.table import read_table
from quizzes.puzzles.questions.counting import puzzle_for


def hand(tiles, indicators, **more):
    return puzzle_for(read_table({"hand": tiles, "indicators": indicators} | more))


def drawn(card):
    context = {"card": card, "request": RequestFactory().get("/"), "csrf_token": "token"}
    return render_to_string("puzzles/card.html", context)


def said(markup):
    """The text, without the meanings of terms."""
    return " ".join(strip_tags(re.sub(r'<span class="meaning">.*?</label>', "", markup)).split())


def found(markup, attribute):
    return re.findall(rf'\s{attribute}="([^"]*)"', markup)
