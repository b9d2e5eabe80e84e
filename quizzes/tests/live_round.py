"""A live round, driven through the projector's page."""

from quizzes.models import LiveRound
from quizzes.tests.person import HTMX, Person, values


class Round:
    def __init__(self, room, **fields):
        reply = room.post(
            "live/new/", fields if fields.keys() & {"hand_set", "mistakes"} else {"skills": "winds"} | fields
        )
        assert reply.status_code == 302, reply.text
        self.teacher, self.url, self.pk = room.teacher, reply.url, int(reply.url.split("/")[-2])

    @property
    def stored(self):
        return LiveRound.objects.get(pk=self.pk)

    def look(self):
        return self.teacher.get(self.url)

    def step(self, *steps, **fields):
        for step in steps:
            page = self.teacher.post(self.url, {"step": step} | fields, follow=True)
        return page

    def bars(self):
        page = self.look()
        return dict(zip(values(page, "data-given"), map(int, values(page, "data-count")), strict=True))

    def visit(self, nickname, person=None):
        person = person or Person()
        assert person.post(f"/join/{self.stored.join_code}/", {"name": nickname}).url == "/live/"
        return person


class Quiz(Round):
    def __init__(self, host, **fields):
        self.teacher, self.url = host, host.post("/quiz/new/", fields or {"skills": "winds"}).url
        self.pk = int(self.url.split("/")[-2])


def poll(person, page):
    """What the page's next poll gets."""
    [url] = [url for url in values(page, "hx-get") if "at=" in url or "waiting" in url]
    return person.get(url, headers=HTMX)
