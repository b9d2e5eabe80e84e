import pytest

from quizzes.rosters import read_list
from quizzes.tests.rosters.files import NAMES, codes, refusal

SHORT_LISTS = [
    ("cp1252", ["Renée Madeup"]),
    ("cp1252", ["Jürgen Müßig", "João Invenção", "Émile Façade"]),
    ("cp1252", ["Robin O’Madeup"]),
    ("gb18030", ["张小测", "李文试"]),
    ("gb18030", ["姓名", "赵测试"]),
    ("cp950", ["陳小測", "林文試"]),
    ("cp950", ["姓名", "許測試"]),
    ("cp932", ["佐藤 試子", "髙橋 てすと"]),
    ("cp932", ["氏名", "ﾃｽﾄ ﾀﾛｳ"]),
    ("cp1254", ["Ayşe Sınav", "Çağrı Örnek", "İbrahim Deneme"]),
]


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
@pytest.mark.parametrize("names", [NAMES, ["Test Learner", "Other Learner"], ["王小测", "李文试"]])
def test_unicode_is_read_with_or_without_its_mark(names, encoding, mark):
    found = read_list((mark + "\r\n".join(["Name", *names])).encode(encoding))
    assert found.names == names
    assert not found.doubts


@pytest.mark.parametrize(("encoding", "lines"), SHORT_LISTS)
def test_a_short_list_in_an_old_encoding_is_read(encoding, lines):
    assert read_list("\r\n".join(lines).encode(encoding)).names == [x for x in lines if x not in ("姓名", "氏名")]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp949", ["김시험", "이연습", "박민준"]),
        ("cp1250", ["Test Dvořák", "Łukasz Próba"]),
        ("cp1251", ["Тест Ученик", "Проба Пример"]),
        ("mac-roman", ["Renée Madeup", "Jürgen Prüfer"]),
        ("gb18030", ["郑伟"]),
    ],
)
def test_the_right_reading_is_on_offer_whatever_was_guessed(encoding, names):
    data = "\r\n".join(names).encode(encoding)
    offered = {option.samples[0]: option.value for option in read_list(data).choices["encoding"].options}
    chosen = read_list(data, encoding=offered[names[0]])
    assert (chosen.names, chosen.doubts) == (names, {})


def test_a_guess_that_garbles_a_name_is_in_doubt():
    assert "encoding" in read_list("Łukasz Próba\nMałgorzata Testowa".encode("cp1250")).doubts


@pytest.mark.parametrize(("spelt", "name"), [("Shift-JIS", "cp932"), ("GBK", "gb18030"), ("CP950", "big5")])
def test_an_encoding_may_be_spelt_in_any_usual_way(spelt, name):
    assert read_list(b"Test Learner", encoding=spelt).choices["encoding"].value == name


def test_names_that_begin_like_a_binary_file_are_text():
    assert read_list("OTTO Müßig\nBMW Tester".encode()).names == ["OTTO Müßig", "BMW Tester"]


def test_a_damaged_byte_is_a_problem_on_its_own_line():
    found = read_list("Name\n李测试\n試験 太郎\n".encode() + b"Ren\xe9e\n")
    assert found.names == ["李测试", "試験 太郎"]
    assert codes(found.problems) == [(4, "lost-characters")]


@pytest.mark.parametrize("encoding", ["utf-8", "rot13"])
def test_an_encoding_that_is_unknown_or_does_not_fit_is_refused(encoding):
    error = refusal("Renée".encode("cp1252"), encoding=encoding)
    assert (error.code, error.values) == ("bad-choice", {"setting": "encoding", "value": encoding})
