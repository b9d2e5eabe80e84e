import io
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from quizzes import rosters
from quizzes.models import ListDraft, User
from quizzes.rosters.values import Fault, Notice
from quizzes.tests.person import PASSWORD, Person, values
from quizzes.tests.school import Room, signed_in, use_card
from quizzes.tests.shared import DATA, needs_shared
from quizzes.words import rosters as words

MANAGE = Path(__file__).parents[3] / "manage.py"


def upload(data):
    return SimpleUploadedFile("list.csv", data)


def names(room):
    return [name for name, _ in room.rows()]


def test_every_code_of_the_reader_has_words():
    assert words.REFUSALS.keys() == set(rosters.Refusal)
    assert words.REMARKS.keys() == {*Fault, *Notice}


def test_a_preview_adds_nobody_and_an_import_hashes_no_password(room):
    listed = [f"Pupil {chr(0x4E00 + number)}" for number in range(300)]
    assert values(room.preview("\n".join(listed)), "data-name") == listed
    assert room.rows() == []
    with CaptureQueriesContext(connection) as queries:
        cards = room.import_names(*listed)
    assert len(queries) < 70
    assert len(set(cards)) == room.classroom.members.count() == 300
    assert not any(user.has_usable_password() for user in room.classroom.accounts.all())
    assert not ListDraft.objects.exists()


def test_importing_again_adds_nobody_twice_even_after_a_rename(room):
    room.join("robin  MADEUP")
    room.import_names("Ann Tester", "Ann Tester", "Robin Madeup")
    member = room.classroom.members.filter(name="Ann Tester").first()
    room.post(f"learners/{member.pk}/", {"name": "Ann T."})
    room.import_names("Ann Tester", "Ann Tester", "Robin Madeup", "Pat Sample")
    assert names(room) == ["Ann T.", "Ann Tester", "Pat Sample", "robin MADEUP"]


def send(room, page, untick=(), **changes):
    """Posts the preview's form as a browser would."""
    form = page.text[page.text.index('<form class="listed"') :]
    fields = dict(re.findall(r'name="(name-\d+)" value="([^"]*)"', form))
    fields |= dict.fromkeys(re.findall(r'name="([\w-]+)" checked', form), "on")
    fields |= {name.replace("_", "-"): value for name, value in changes.items()}
    url = page.request["PATH_INFO"] + values(page, "action")[-1]
    return room.teacher.post(url, {name: value for name, value in fields.items() if name not in untick}, follow=True)


def test_a_name_that_was_corrected_in_the_preview_is_known_the_next_time(room):
    text = "ann tester\nRobin Madup\nPat Sample"
    room.join("Patricia Sample")
    send(room, room.preview(text), name_1="Robin Madeup", name_2="Patricia Sample")
    member = room.classroom.members.get(name="Robin Madeup")
    for name in ("Rob Madeup", "Bobby"):
        room.post(f"learners/{member.pk}/", {"name": name})
    for again in (text, "Robin Madeup", "Rob Madeup"):
        send(room, room.preview(again))
    send(room, room.preview(text), name_1="Robyn Madeup")
    assert names(room) == ["ann tester", "Bobby", "Patricia Sample"]


def test_a_bad_line_is_named_and_blocks_no_other(room):
    page = room.preview("No.;Name\n1;Test Learner\n2;\n3;Ann Tester")
    assert "Line 3 has no name" in page.text
    send(room, page)
    assert names(room) == ["Ann Tester", "Test Learner"]


def test_the_teacher_unticks_a_row_ticks_another_and_edits_a_name(room):
    page = room.preview("No.;Name\n1;Test Learner\n2;\n3;Ann Tester")
    send(room, page, untick=["row-0"], row_1="on", name_1=" Robin  Madeup ", name_2="Anne Tester")
    assert names(room) == ["Anne Tester", "Robin Madeup"]


@pytest.mark.parametrize("name", ["", "x" * 81, "A\x1bB", "A\x00B"])
def test_a_ticked_row_with_an_unfit_name_adds_nobody_and_keeps_the_other_edits(room, name):
    page = send(room, room.preview("Test Learner\nAnn Tester"), name_0=name, name_1="Anne Tester")
    assert (room.rows(), values(page, "aria-invalid")) == ([], ["true"])
    assert "Anne Tester" in values(page, "data-name")


def test_with_no_row_ticked_the_list_is_kept(room):
    assert "tick at least one" in send(room, room.preview("Ann Tester"), untick=["row-0"]).text
    assert ListDraft.objects.exists()


def test_other_columns_are_shown_before_anybody_is_added_and_corrections_survive(room):
    page = room.preview("Name,Kin,Called\nx1,Tester,Ann\nx2,Madeup,Robin\nx3,Sample,Pat")
    changes = {"column_B": "on", "column_C": "on", "family_first": "on", "name_1": "Rob Madeup"}
    page = send(room, page, untick=["column-A", "row-2"], **changes)
    assert (room.rows(), values(page, "data-name")) == ([], ["Ann Tester", "Rob Madeup"])
    send(room, page)
    assert names(room) == ["Ann Tester", "Rob Madeup"]


def test_a_name_that_the_class_has_in_another_order_is_warned_of(room):
    room.import_names("Okonedo, Brisa", "Ann Tester")
    assert values(room.preview("Brisa Okonedo\nAnn Tester\nPat Sample"), "data-like") == ["Okonedo, Brisa"]


def test_a_list_that_is_not_unicode_says_how_it_was_read(room, tmp_path):
    data, warnings = "氏名\r\n山田 花子\r\n佐藤 太郎".encode("cp932"), io.StringIO()
    assert "encoding Shift-JIS" in room.preview(file=upload(data)).text
    assert "not Unicode" not in room.preview(file=upload("山田 花子".encode())).text
    (tmp_path / "list.csv").write_bytes(data)
    call_command("import_roster", "--dry-run", str(tmp_path / "list.csv"), stdout=io.StringIO(), stderr=warnings)
    assert "encoding Shift-JIS" in warnings.getvalue()


def test_the_teacher_settles_a_doubt_in_the_preview(room):
    url = room.post("import/", {"file": upload("Tester\tAnn\r\nMadeup\tRobin".encode("utf-16"))}).url
    assert "data-doubt" in room.teacher.get(url).text
    assert "?columns=B%2BA" in values(room.teacher.get(url), "href")
    assert "cannot be read with this choice" in room.teacher.get(f"{url}?encoding=nonsense", follow=True).text
    for _ in range(2):
        room.teacher.post(f"{url}?columns=B%2BA")
    assert names(room) == ["Ann Tester", "Robin Madeup"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "empty"), (b"%PDF-1.7\n", "PDF"), (b"Ann Tester\n" * 1001, "1000 rows"), (b"x" * 3_000_000, "larger than")],
    ids=["empty", "pdf", "long", "large"],
)
def test_a_refused_file_names_the_cause(room, data, cause):
    assert cause in room.preview(file=upload(data)).context["form"].non_field_errors()[0]
    assert not ListDraft.objects.exists()


@needs_shared
def test_lists_as_people_save_them_give_the_same_preview(room):
    expected = (DATA / "rosters" / "expected.txt").read_text("utf-8").splitlines()
    for path in (DATA / "rosters").iterdir():
        found = values(room.preview(file=upload(path.read_bytes())), "data-name")
        assert found == rosters.read_list(path.read_bytes()).names, path.name
        assert set(found) & set(expected), path.name


def test_reissuing_asks_first_then_signs_the_learner_out_everywhere(room):
    pupil, phone = room.join("Ann"), Person()
    pupil.play(1)
    phone.sign_in(pupil.user.username)
    assert "Are you sure" in room.post("learners/", {"action": "reissue", "user": pupil.user.pk}).text
    assert signed_in(phone)
    [stale], [card] = (values(room.act("reissue", pupil.user), "data-card") for _ in range(2))
    assert (signed_in(pupil), signed_in(phone)) == (False, False)
    assert phone.sign_in(pupil.user.username).status_code == 200
    assert phone.get(f"/card/{stale}/").status_code == 404
    assert use_card(card).stored() == 1


def test_a_teacher_unlocks_a_managed_account(room):
    username, phone = room.join("Ann").user.username, Person()
    for _ in range(6):
        phone.sign_in(username, "typo")
    assert phone.sign_in(username).status_code == 429
    room.act("unlock", User.objects.get(username=username))
    assert phone.sign_in(username).status_code == 302


@pytest.mark.parametrize("action", ["reissue", "unlock", "release", "move"])
def test_an_account_that_existed_before_it_joined_is_beyond_the_teacher(room, member, action):
    managed, visitor = room.join("Ann"), Room("other").join("Bo")
    target = Room(room.teacher, "Second")
    for outsider in (member, visitor):
        room.join("Outsider", outsider)
        assert "Nothing was changed" in room.act(action, managed.user, outsider.user, target=target.pk).text
        assert signed_in(outsider)
    assert signed_in(managed)
    assert len(room.rows()) == 3


def test_a_removed_learner_can_still_be_given_a_card_or_put_back(room):
    pupil = room.join("Ann")
    room.import_names("Never Came")
    room.act("remove", *room.classroom.accounts.all())
    assert (room.rows(), list(room.classroom.accounts.all())) == ([], [pupil.user])
    pupil = use_card(*values(room.act("reissue", pupil.user), "data-card"))
    room.act("put-back", pupil.user)
    assert names(room) == ["Ann"]


def test_a_removed_learner_can_end_the_hold_on_their_account(room):
    pupil = room.join("Ann")
    room.act("remove", pupil.user)
    assert f"{room.url}leave/" in values(pupil.get("/classes/"), "href")
    pupil.post(f"{room.url}leave/", {"old_password": PASSWORD})
    assert not room.classroom.accounts.exists()


def test_a_moved_learner_is_managed_by_the_new_class_and_keeps_their_card(room):
    target, [card] = Room(room.teacher, "Second", rules="jpml-a"), room.import_names("Ann Tester")
    room.act("move", room.classroom.accounts.get(), target=target.pk)
    assert (names(room), names(target)) == ([], ["Ann Tester"])
    assert values(target.get("cards/"), "data-card") == [card]
    assert use_card(card).learner.class_rules == "jpml-a"


def test_a_dry_run_needs_no_database_and_prints_utf_8(tmp_path):
    (tmp_path / "list.csv").write_bytes("氏名\r\n山田 花子\r\n佐藤 太郎\r\n".encode("cp932"))
    env = {"DORASITE_DATA": str(tmp_path / "data"), "PYTHONIOENCODING": "ascii", "PATH": os.environ["PATH"]}
    command = [sys.executable, MANAGE, "import_roster", "--dry-run", tmp_path / "list.csv"]
    assert subprocess.check_output(command, env=env).decode().splitlines() == ["山田 花子", "佐藤 太郎"]
    assert not list(tmp_path.rglob("*.sqlite3"))


def test_the_command_imports_once_a_doubt_is_settled(room, tmp_path):
    path, out = tmp_path / "list.tsv", io.StringIO()
    arguments = ["import_roster", str(path), "--class", room.classroom.join_code]
    with pytest.raises(CommandError, match="Cannot read"):
        call_command(*arguments)
    path.write_text("Tester\tAnn\nMadeup\tRobin")
    with pytest.raises(CommandError, match="--columns"):
        call_command(*arguments)
    call_command(*arguments, "--columns", "B+A", stdout=out)
    name, username, code = out.getvalue().splitlines()[0].split("\t")
    assert (name, use_card(code).user.username) == ("Ann Tester", username)
