"""Rows and columns that are told apart by their shape, in gradebooks, chats and e-mails."""

import json

import pytest

from quizzes.rosters import read_list, read_pasted
from quizzes.tests.rosters.files import codes
from quizzes.tests.shared import DATA, needs_shared

THREE = ["Test Learner", "Robin Madeup", "Pat Sample"]
KEYED = "Test Learner,S101,t@example.org,8\nRobin Madeup,S102,r@example.org,9\nPat Sample,S103,p@example.org,7"


@pytest.mark.parametrize(
    "pattern",
    [
        "1{}\n2{}\n3{}",
        "1️⃣ {}\n🔟{}\n1️⃣1️⃣ {}",
        "1.{} 2.{} 3.{}",
        "(1) {} (2) {} (3) {}",
        "①{} ②{} ③{}",
        "1、{}，2、{}，3、{}",
        "一、{}\n二、{}\n三、{}",
        "✅ {}\n✅ {}\n✅ {}",
        "1. {},a@example.org\n2. {},b@example.org\n3. {},c@example.org",
        "{} <a@example.org>; '{}' <b@example.org>;\n{} <c@example.org>",
        'To: {} <a@example.org>, "{}" <b@example.org>, {}<c@example.org>',
        "{} (a@example.org); {} (b@example.org); {} (c@example.org)",
    ],
)
def test_counters_and_addresses_are_dropped_without_a_word(pattern):
    found = read_pasted(pattern.format(*THREE))
    assert (found.names, found.notes, found.problems, found.doubts) == (THREE, [], [], {})


def test_a_comma_in_a_to_line_may_be_part_of_a_name():
    assert read_pasted("Madeup, Robin <a@example.org>; Pat <b@example.org>").names == ["Madeup, Robin", "Pat"]


def test_numbers_that_do_not_run_on_are_part_of_the_names():
    assert read_pasted("50 Test\nRobin").names == ["50 Test", "Robin"]
    assert read_pasted("2Test\n7Robin").names == ["2Test", "7Robin"]


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        (f"Name,ID,Email,Quiz\nOut of,,,10\n,,,Hidden\n{KEYED}", [2, 3]),
        (f'Name,ID,Email,Quiz\n{KEYED}\n"Student, Test",S999,,\nClass average,,,8', [5, 6]),
        (f"Name,ID,Email,Quiz\n{KEYED}\nLater joins\nName,Time\nRobin Madeup,9:10", [5, 6, 7]),
        ("Saturday\nSign up below\n1. Test Learner\n2. Robin Madeup\n3. Pat Sample\n4.\n5.", [1, 2, 6, 7]),
        ("Name,Role\nAnn Coach,teacher\n" + "".join(f"{name},student\n" for name in THREE), [2]),
    ],
)
def test_rows_that_are_no_learners_start_unticked_and_are_named(text, left_out):
    found = read_pasted(text)
    assert (found.names, found.problems) == (THREE, [])
    assert [row.line for row in found.rows if not row.ticked] == [note.line for note in found.notes] == left_out


@pytest.mark.parametrize(
    ("text", "line", "code"),
    [
        (f"Name,ID,Email,Quiz\n{KEYED}\nLate Comer,,,", 5, "unlike-others"),
        ("Test Learner\nAnn Coach (host)\nRobin Madeup", 2, "unlike-others"),
        ("Test Learner\nGroup B\nRobin Madeup", 2, "unlike-others"),
        ("Name,Rolle\nAnn Coach,Leitung\nTest Learner,Gast\nRobin Madeup,Gast", 2, "other-role"),
        ("Deltagare\n" + "\n".join(THREE), 1, "maybe-headings"),
        ("Eesnimi,Perenimi\nRobin,Madeup\nPat,Sample", 1, "maybe-headings"),
    ],
)
def test_a_row_that_may_be_a_learner_stays_ticked_and_is_noted(text, line, code):
    found = read_pasted(text)
    assert all(row.ticked for row in found.rows)
    assert codes(found.notes) == [(line, code)]


@pytest.mark.parametrize(
    ("text", "in_doubt"),
    [
        ("Nom,Llinatge\nRobin,Madeup\nPat,Sample", True),
        ("Nome,Último nome\nRobin Ann,Madeup\nPat Lou,Sample", True),
        ("Name,Seat\nRobin Madeup,East\nPat Sample,South", False),
        ("Name,City\nRobin,Leeds\nPat,York", False),
    ],
)
def test_a_column_that_may_hold_the_other_half_of_the_names_is_a_doubt(text, in_doubt):
    assert ("columns" in read_pasted(text).doubts) == in_doubt


@needs_shared
def test_each_reported_list_gives_its_names_or_a_question():
    folder = DATA / "reported" / "rosters"
    for name, expected in json.loads((folder / "expected.json").read_text("utf-8")).items():
        found = read_list((folder / name).read_bytes())
        assert found.names == expected["names"] or found.doubts, name


@pytest.mark.parametrize("pattern", ["{}\n{}\n{}", "Name,Email\n{},a@example.org\n{},b@example.org\n{},c@example.org"])
def test_a_list_in_plain_ascii_is_unicode_and_raises_nothing(pattern):
    found = read_list(pattern.format(*THREE).encode())
    assert (found.names, found.choices["encoding"].value, found.notes, found.doubts) == (THREE, "utf-8", [], {})


@pytest.mark.parametrize(
    ("text", "fuller"),
    [
        ("Voornaam,Tussenvoegsel,Achternaam\nTest,van,Learner\nRobin,,Madeup\nPat,de,Sample", "Test van Learner"),
        ("Nombre,Apellido,Segundo apellido\nTest,Learner,Soto\nRobin,Madeup,Paz\nPat,Sample,Luna", "Test Learner Soto"),
    ],
)
def test_a_third_part_of_the_names_is_a_doubt_and_is_offered(text, fuller):
    found = read_pasted(text)
    assert (found.names, found.doubts["columns"].options[1].samples[0]) == (THREE, fuller)


@pytest.mark.parametrize("heading", ["Role", "Ruolo", "Rola", "Função", "Fonction", "Роль"])
def test_a_rare_role_is_noted_in_a_language_whose_roles_we_do_not_know(heading):
    found = read_pasted(f"Name,{heading}\nTest Learner,Docente\nRobin Madeup,Studente\nPat Sample,Studente")
    assert [(note.line, note.code.value) for note in found.notes] == [(2, "other-role")]


@pytest.mark.parametrize("heading", ["Name,Role\n", "Name,membership_type\n", "Name,Kind\n", ""])
@pytest.mark.parametrize(
    ("staff", "learner"),
    [
        ("CLASS_COACH", "CLASS_MEMBER"),
        ("TeacherEnrollment", "StudentEnrollment"),
        ("editingteacher", "student"),
        ("Teaching assistant", "Class participant"),
        ("urn:lti:role:ims/lis/Instructor", "urn:lti:role:ims/lis/Learner"),
    ],
)
def test_staff_are_unticked_however_their_role_is_written(heading, staff, learner):
    found = read_pasted(f"{heading}Ann Helper,{staff}\n" + "".join(f"{name},{learner}\n" for name in THREE))
    assert (found.names, [note.values["role"] for note in found.notes]) == (THREE, [staff])


@pytest.mark.parametrize(
    "cells", [("By coach", "By coach", "Train"), ("Tutor group 1", "Tutor group 2", "New members")]
)
def test_a_word_for_staff_in_a_column_of_something_else_unticks_nobody(cells):
    found = read_pasted("Name,Other\n" + "\n".join(map(",".join, zip(THREE, cells, strict=True))))
    assert found.names == THREE
