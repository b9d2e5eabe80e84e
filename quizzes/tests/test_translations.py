import ast
import re

import polib
import pytest

from quizzes.tests.person import values
from scripts import translations


@pytest.fixture(scope="module")
def marked():
    return translations.marked_texts()


@pytest.mark.parametrize("language", translations.LANGUAGES)
def test_no_translation_is_missing_or_stale(language, marked):
    assert list(translations.faults(language, marked)) == []


def test_every_call_with_a_text_is_found_wherever_it_stands(marked):
    sources = [path for path in translations.ROOT.glob("quizzes/**/*.py") if "tests" not in path.parts]
    nodes = [node for path in sources for node in ast.walk(ast.parse(path.read_text("utf-8")))]
    calls = [node for node in nodes if re.fullmatch(r"_|n?p?gettext\w*", getattr(getattr(node, "func", 0), "id", ""))]
    texts = {getattr(call.args["pgettext" in call.func.id], "value", None) for call in calls}
    assert "You are in riichi" in texts
    assert {text for text in texts if isinstance(text, str)} - {text for _, text in marked} == set()


def test_each_kind_of_fault_is_noticed(tmp_path, monkeypatch):
    catalogue = polib.POFile()
    for text, translated in {"gone": "x", "empty": "", "%(a)s": "%(b)s", "%(c)s": "%(c)s%", "fine": "x"}.items():
        catalogue.append(polib.POEntry(msgid=text, msgstr=translated))
    catalogue.save(str(tmp_path / "django.po"))
    monkeypatch.setattr(translations, "catalogue_path", lambda language: tmp_path / "django.po")
    marked = {(None, text): polib.POEntry(msgid=text) for text in ("new", "empty", "%(a)s", "%(c)s", "fine")}
    assert list(translations.faults("ja", marked)) == [
        "stale: gone",
        "missing: new",
        "missing: empty",
        "placeholders differ: %(a)s",
        "a bare % sign: %(c)s",
    ]


@pytest.mark.parametrize(
    ("browsers", "language", "tile", "dora"),
    [
        ("ja-JP", "ja", "一萬", "ドラ"),
        ("zh-CN", "zh-hans", "一万", "宝牌"),
        ("zh-TW", "zh-hant", "一萬", "寶牌"),
        ("zh-HK", "zh-hant", "一萬", "寶牌"),
        ("fr", "en", "1 of characters", "dora"),
    ],
)
def test_the_browsers_language_is_the_default_for_words_and_tile_names(guest, browsers, language, tile, dora):
    page = guest.get("/explain/?hand=1m&indicators=9m", headers={"Accept-Language": browsers})
    assert values(page, "lang")[0] == language
    assert tile in values(page, "aria-label")
    assert dora in page.text


def test_a_switch_is_remembered_and_stays_on_the_page(guest):
    reply = guest.post("/language/", {"language": "ja"}, headers={"Referer": "http://testserver/progress/"})
    assert reply.url.endswith("/progress/")
    assert values(guest.get("/", headers={"Accept-Language": "zh-CN"}), "lang")[0] == "ja"
