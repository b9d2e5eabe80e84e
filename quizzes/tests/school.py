"""A teacher and their class, driven through the site's own pages."""

import csv
import io
from datetime import timedelta

from django.utils import timezone

from quizzes.models import Assignment, Classroom, HandSet, User
from quizzes.tests.person import PASSWORD, Person, values

HAND = "hand=234m11p067s345s789p&indicators=9p&rules=online"  # holds 3; 2 for somebody who misses red fives
OTHER_HAND = "hand=123m456p789s11z777z&indicators=6z&rules=online"


class Room:
    def __init__(self, teacher="teacher", name="Beginners", **fields):
        self.teacher = Person().sign_up(teacher) if isinstance(teacher, str) else teacher
        self.url = self.teacher.post("/classes/new/", {"name": name} | fields).url
        self.pk = int(self.url.split("/")[2])

    @property
    def classroom(self):
        return Classroom.objects.get(pk=self.pk)

    @property
    def join_url(self):
        return f"/join/{self.classroom.join_code}/"

    def get(self, path="", **options):
        return self.teacher.get(self.url + path, **options)

    def post(self, path, data=None, **options):
        return self.teacher.post(self.url + path, data or {}, **options)

    def join(self, name, person=None):
        """A guest joins with a new account, or somebody who is signed in with their own."""
        person, username = person or Person(), f"pupil{User.objects.latest('pk').pk}"
        reply = person.post(self.join_url, {"name": name, "username": username, "password": PASSWORD})
        assert reply.status_code == 302, reply.text
        person.user = person.user or User.objects.get(username=username)
        return person

    def walk_in(self, name, person=None, **fields):
        """A guest gives only a name. They have a `user` if that let them in."""
        person = person or Person()
        person.user = person.post(self.join_url, {"name": name} | fields, follow=True).wsgi_request.visitor.user
        return person

    def add_teacher(self, username):
        person = Person().sign_up(username)
        self.post("settings/", {"action": "invite", "username": username})
        person.post(f"{self.url}invitation/", {"accept": 1})
        return person

    def preview(self, names="", **fields):
        return self.post("import/", {"names": names} | fields, follow=True)

    def import_names(self, *names):
        """Returns the code of every card that is waiting."""
        url = self.post("import/", {"names": "\n".join(names)}).url
        return values(self.teacher.post(url, follow=True), "data-card")

    def act(self, action, *users, **fields):
        data = {"action": action, "user": [each.pk for each in users], "sure": 1} | fields
        return self.post("learners/", data, follow=True)

    def rows(self, query=""):
        page = self.get(query)
        return list(zip(values(page, "data-learner"), map(int, values(page, "data-attempts")), strict=True))

    def member_url(self, person):
        return f"{self.url}learners/{self.classroom.members.get(learner__user=person.user).pk}/"

    def set_homework(self, **fields):
        due = f"{timezone.now() + timedelta(days=3):%Y-%m-%dT%H:%M}"
        usual = {"due": due} | ({} if "hand_set" in fields else {"skills": ["basics", "winds"], "number": 3})
        reply = self.post("homework/new/", usual | fields)
        assert reply.status_code == 302, reply.text
        return Assignment.objects.get(pk=reply.url.split("/")[-2])

    def type_in(self, marks, query="skills=basics&number=4", **fields):
        """A worksheet's marks, by member."""
        typed = {f"right-{member.pk}": right for member, right in marks.items()}
        reply = self.post(f"worksheet/marks/?{query}", typed | fields)
        assert reply.status_code == 302, reply.text
        return Assignment.objects.get(pk=reply.url.split("/")[-2])

    def save_hand(self, hand=HAND, name="Traps", note=""):
        reply = self.teacher.post(f"/sets/save/?{hand}", {"new_set": name, "note": note})
        assert reply.status_code == 302, reply.text
        return HandSet.objects.get(owner=self.teacher.user, name=name)

    def sheet(self, path):
        return list(csv.DictReader(io.StringIO(body(self.get(path)).removeprefix("\ufeff"), newline="")))


def body(response):
    return response.getvalue().decode(errors="replace")


def signed_in(person):
    return person.get("/classes/").wsgi_request.user.is_authenticated


def use_card(code, password=PASSWORD):
    person = Person()
    assert person.post(f"/card/{code}/", {"password": password}).status_code == 302
    person.user = person.get("/").wsgi_request.visitor.user
    return person
