import pytest

from quizzes.models import Attempt, Classroom, User
from quizzes.tests.person import Person


@pytest.fixture
def operator(member):
    User.objects.filter(pk=member.user.pk).update(is_staff=True, is_superuser=True)
    return member


def test_an_operator_finds_users_and_classes(operator):
    teacher = Person().sign_up("Émile")
    teacher.post("/classes/new/", {"name": "Tuesday club"})
    assert "Émile" in operator.get("/admin/quizzes/user/?q=éMILE").text
    assert operator.get(f"/admin/quizzes/user/{teacher.user.pk}/change/").status_code == 200
    assert "Tuesday club" in operator.get("/admin/quizzes/classroom/?q=tuesday").text
    assert "Émile" in operator.get(f"/admin/quizzes/classroom/{Classroom.objects.get().pk}/change/").text


def test_attempts_are_read_only(operator):
    operator.play(1)
    url = f"/admin/quizzes/attempt/{Attempt.objects.get().pk}/"
    assert url in operator.get("/admin/quizzes/attempt/?q=MEMBER").text
    assert operator.get(url + "change/").status_code == 200
    assert [operator.post(url + action, {"post": "yes"}).status_code for action in ("change/", "delete/")] == [403, 403]


def test_the_admin_is_for_staff_and_signs_in_through_the_throttled_form(member):
    assert member.get("/admin/quizzes/user/", follow=True).status_code == 403
    assert Person().get("/admin/quizzes/user/", follow=True).redirect_chain[-1][0].startswith("/accounts/login/")
