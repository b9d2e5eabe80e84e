import csv
import io

import pytest

from quizzes.rosters import read_list, read_pasted
from quizzes.tests.rosters.files import NAMES, codes, lines

TWO = ["Test Learner", "Robin Madeup"]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("mark", ",;\t|，")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_a_cluttered_table_gives_the_names_and_their_lines(mark, end, quoting):
    rows = [["Spring class, room 2"], [], ["", "No.", "Class name", "Username", "NAME ", "E-mail"]]
    rows += [["", n, "Tuesday", f"user{n}", name, f"{n}@example.org"] for n, name in enumerate(NAMES, 1)]
    rows += [[""] * 6, ["", "Total", "", "", 6, ""], ["Printed on 1 May"]]
    text = io.StringIO()
    csv.writer(text, delimiter=mark, lineterminator=end, quoting=quoting).writerows(rows)
    found = read_list(text.getvalue().encode())
    assert lines(found) == list(enumerate(NAMES, 4))
    assert (found.problems, found.doubts) == ([], {})
    assert codes(found.notes) == [(1, "skipped"), (9, "same-name"), (11, "skipped"), (12, "skipped")]
    assert (found.choices["header"].value, found.choices["columns"].value) == ("3", "E")


@pytest.mark.parametrize(
    "heading",
    [
        "Ｎａｍｅ",
        "full_name",
        "Student's Name",
        "Name of student",
        "Name *",
        "Player",
        "姓\u3000名",
        "学生姓名",
        "學員姓名",
        "名字",
        "氏名（漢字）",
        "お名前",
        "生徒名",
        "ﾌﾙﾈｰﾑ",
        "姓名 Name",
        "Name/氏名",
        "Name (Last, First)",
    ],
)
def test_a_name_heading_is_known_in_any_language_case_and_width(heading):
    found = read_pasted(f"氏名（フリガナ）\t{heading}\nテスト\tTest Learner\nロビン\tRobin Madeup")
    assert (found.names, found.doubts) == (TWO, {})


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("First name,Last name\nTest,Learner\nSolo,\n小测,王", ["Test Learner", "Solo", "王小测"]),
        ("Surname;Name\nLearner;Test\nMadeup;Robin", TWO),
        ("Name;Surname\nTest Learner;Learner\nRobin Madeup;Madeup", TWO),
        ("First,Middle,Last\nTest,A.,Learner", ["Test A. Learner"]),
        ("姓,名,セイ,メイ\n試験,太郎,シケン,タロウ\n欧阳,测试,,", ["試験 太郎", "欧阳测试"]),
        ("名字,名前\n試験,太郎", ["試験 太郎"]),
        ("姓氏,名字\n王,小测", ["王小测"]),
        ("sep=;\nName;Notes\nTest Learner;a,b,c\nRobin Madeup;d,e", TWO),
        ("1,Test Learner,a@example.org\n2,Robin Madeup,b@example.org", TWO),
        ("a@example.org, Test Learner\nb@example.org, Robin Madeup", TWO),
        ("1,しけん たろう,試験 太郎\n2,しけん はなこ,試験 花子", ["試験 太郎", "試験 花子"]),
        ("1. Test Learner\n2) Robin Madeup", TWO),
        ("1、王小测\n２．李文试\n③ 赵测试\n(4)张小测", ["王小测", "李文试", "赵测试", "张小测"]),
        ("1、王小测\n2、李文试", ["王小测", "李文试"]),
        ("1. Learner, Test\n2. Robin Madeup", ["Learner, Test", "Robin Madeup"]),
        ("• Test Learner\n- Robin Madeup", TWO),
        ("Test Learner <a@example.org>\nRobin Madeup b@example.org", TWO),
        ("Madeup, Robin\nTest Learner\nSam Madeup, Jr.", ["Madeup, Robin", "Test Learner", "Sam Madeup, Jr."]),
        ("Name\nMadeup, Robin\nLearner, Test", ["Madeup, Robin", "Learner, Test"]),
        ('Name\n"Madeup, Robin"\n"Test ""T"" Learner"', ["Madeup, Robin", 'Test "T" Learner']),
        ('"Madeup, Robin"\n"Learner, Test"', ["Madeup, Robin", "Learner, Test"]),
        ('Name,ID\n"Test Learner,1\nRobin Madeup,2', ['"Test Learner', "Robin Madeup"]),
        ('Name,Notes\nTest Learner,"two\nlines"\n"Robin\nMadeup" ,', TWO),
        ("No   Name           Level\n1    Test Learner   2\n2    Robin Madeup   3", TWO),
        ("| No | Name |\n|---|---|\n| 1 | Test Learner |\n| 2 | Robin Madeup |", TWO),
        ("Students\nName\nTest Learner\nName\nRobin Madeup\nTotal: 2", TWO),
        ("序号,姓名\n1,王小测\n2,\n3,\n合计,1人", ["王小测"]),
        ("Page Turner\nCount Madeup\nTotal Beginner", ["Page Turner", "Count Madeup", "Total Beginner"]),
        ("Name\n=1+1\n<b>\n@home\n-Robin\n+Test", ["=1+1", "<b>", "@home", "-Robin", "+Test"]),
        ("```csv\nNo,Name\n-,\n1,Test Learner\n2,Robin Madeup\n```", TWO),
        ("Name,Level\nSum,Novice\nTest Learner,Novice", ["Sum", "Test Learner"]),
        ("=1+1\n<b>", ["=1+1", "<b>"]),
        ("\u200b Rene\u0301e\xa0\u3000Madeup\u202c ", ["Renée Madeup"]),
    ],
)
def test_a_list_gives_its_names_without_a_question(text, names):
    found = read_pasted(text)
    assert (found.names, found.problems, found.doubts) == (names, [], {})


@pytest.mark.parametrize(
    ("text", "guess", "setting", "value", "names"),
    [
        (
            "Madeup\tRobin\nTester\tAnn",
            ["Madeup Robin", "Tester Ann"],
            "columns",
            "B+A",
            ["Robin Madeup", "Ann Tester"],
        ),
        ("Test\tLearner\nRobin\tMadeup", ["Madeup"], "header", "none", TWO),
        ("試験,太郎\n見本,花子", ["試験 太郎", "見本 花子"], "columns", "B", ["太郎", "花子"]),
        ("A Parent,Test Learner\nB Parent,Robin Madeup", ["A Parent", "B Parent"], "columns", "B", TWO),
        ("Name,Name\nA,Test Learner\nB,Robin Madeup", ["A", "B"], "columns", "B", TWO),
        ("Nr,Spieler\n1,Test Learner\n2,Robin Madeup", TWO, "header", "none", ["Spieler", *TWO]),
        ("Test Learner\nLast\nSolo", ["Test Learner", "Last", "Solo"], "header", "2", ["Solo"]),
        ("Name:,Tuesday\n1,Test Learner\n2,Robin Madeup", TWO, "header", "2", ["Robin Madeup"]),
        ("Tuesday club\nTest Learner\nRobin Madeup", TWO, "header", "none", ["Tuesday club", *TWO]),
        ("Tuesdays\n1. Test Learner\n2. Robin Madeup", TWO, "header", "none", ["Tuesdays", *TWO]),
        ("Test Learner\nStudent\nSolo", ["Test Learner", "Student", "Solo"], "header", "2", ["Solo"]),
        (
            "Test, Ann\nMadeup, Robin",
            ["Test, Ann", "Madeup, Robin"],
            "separator",
            "comma",
            ["Test Ann", "Madeup Robin"],
        ),
        ("王小测、李文试、赵测试", ["王小测", "李文试", "赵测试"], "separator", "none", ["王小测、李文试、赵测试"]),
        ("Test Learner, Robin Madeup", ["Test Learner, Robin Madeup"], "separator", "every", TWO),
    ],
)
def test_a_doubt_comes_with_options_and_choosing_one_settles_it(text, guess, setting, value, names):
    found = read_pasted(text)
    assert found.names == guess
    assert next(option for option in found.doubts[setting].options if option.value == value).samples
    chosen = read_pasted(text, **{setting: value})
    assert chosen.names == names
    assert setting not in chosen.doubts


def test_every_bad_line_is_reported_with_its_values():
    lines = ["Name,Email", "x" * 80, "x" * 81, ",a@example.org", "Te\x1bst", "A\u202eB", "???", "#REF!", "Test Learner"]
    found = read_pasted("\n".join(lines))
    assert found.names == ["x" * 80, "Test Learner"]
    assert [(problem.line, problem.code, problem.values) for problem in found.problems] == [
        (3, "name-too-long", {"text": "x" * 79 + "…", "limit": 80}),
        (4, "no-name", {"text": "a@example.org"}),
        (5, "control-character", {"text": "Te\ufffdst", "character": "U+001B"}),
        (6, "control-character", {"text": "A\ufffdB", "character": "U+202E"}),
        (7, "lost-characters", {"text": "???"}),
        (8, "formula-error", {"text": "#REF!"}),
    ]


def test_a_last_row_without_a_name_is_a_problem_but_a_remark_below_the_list_is_not():
    assert codes(read_pasted("Name,Group\nTest Learner,A\n,B").problems) == [(3, "no-name")]
    assert codes(read_pasted("Name,Group\nTest Learner,A\n\n,Draft").notes) == [(4, "skipped")]


def test_a_separator_at_the_end_of_every_row_is_not_remarked_on():
    assert read_pasted("No,Name\n1,Test Learner,\n2,Robin Madeup,").notes == []


def test_a_name_cut_by_an_unquoted_comma_and_a_number_for_a_name_are_pointed_out():
    found = read_pasted("No,Name\n1,Madeup, Robin\n2,12345\n3,Test Learner")
    assert codes(found.notes) == [(2, "extra-cells"), (3, "unusual-name")]
