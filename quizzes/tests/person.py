"""A person at the site, for tests that need no browser."""

import html
import re

from django.core import signing
from django.test import Client

from quizzes.models import Learner, User
from quizzes.visiting.tickets import Ticket

PASSWORD = "seven pairs of dora"
HTMX = {"HX-Request": "true"}


def values(response, attribute):
    """Every value of an attribute in a page."""
    return [html.unescape(value) for value in re.findall(rf'\s{attribute}="([^"]*)"', response.text)]


class Question:
    """A puzzle that a page is asking."""

    def __init__(self, person, url, response):
        self.person, self.url, self.response = person, url, response
        self.signed = re.search(r'name="ticket" value="([^"]*)"', response.text)[1]
        identity = signing.Signer(salt="quizzes.ticket").unsign_object(self.signed)[0]
        self.puzzle = Ticket.read(self.signed, identity).puzzle

    @property
    def wrong(self):
        """A wrong answer that no mistake explains, where there is one."""
        others = [each for each in self.puzzle.choices or ("77",) if each != self.puzzle.answer]
        return next((each for each in others if each not in self.puzzle.predictions.values()), others[0])

    def answer(self, answer, htmx=True, **fields):
        data = {"ticket": self.signed, "answer": answer} | fields
        return self.person.post(self.url, data, headers=HTMX if htmx else {})

    def get_right(self, **options):
        return self.answer(self.puzzle.answer, **options)

    def get_wrong(self, **options):
        return self.answer(self.wrong, **options)


class Person(Client):
    user = None

    def sign_up(self, username, **fields):
        response = self.post("/accounts/signup/", {"username": username, "password": PASSWORD} | fields)
        assert response.status_code == 302, response.text
        self.user = User.objects.get(username=username)
        return self

    def sign_in(self, username, password=PASSWORD, **extra):
        return self.post("/accounts/login/", {"username": username, "password": password}, **extra)

    @property
    def learner(self):
        return Learner.objects.get(**self.get("/progress/").wsgi_request.visitor.lookup)

    def ask(self, url="/practice/?skill=mixed"):
        return Question(self, url, self.get(url))

    def play(self, times, url="/practice/?skill=mixed", habit=None):
        """Answers rightly, or as somebody with one wrong habit would. Returns the last reply."""
        for _ in range(times):
            question = self.ask(url)
            reply = question.answer(question.puzzle.predictions.get(habit, question.puzzle.answer))
        return reply

    def stored(self):
        return int(values(self.get("/progress/"), "data-attempts")[0])
