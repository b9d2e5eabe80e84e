import ast
import gettext
import re
import shutil

import polib
import pytest

from quizzes.tests.person import values
from scripts import translations


def texts(path):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in polib.pofile(str(path))}


@pytest.mark.parametrize("language", translations.LANGUAGES)
def test_every_text_is_translated_and_compiled(language):
    path = translations.catalogue_path(language)
    assert list(translations.faults(path)) == []
    assert texts(path) == texts(translations.catalogue_path("ja"))
    with path.with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    for entry in polib.pofile(str(path)):
        found = compiled.pgettext(entry.msgctxt, entry.msgid) if entry.msgctxt else compiled.gettext(entry.msgid)
        assert found == translations.translation(entry)


def test_the_catalogues_have_the_texts_of_the_code_and_no_others(tmp_path, monkeypatch, settings, lacking):
    if not shutil.which("xgettext"):
        lacking("no GNU gettext")
    for folder in ("dorasite", "quizzes", "templates"):
        shutil.copytree(translations.ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("tests", "*.pyc"))
    monkeypatch.chdir(tmp_path)
    settings.LOCALE_PATHS = [tmp_path / "quizzes/locale"]
    translations.extract(["ja"])
    assert texts(tmp_path / "quizzes/locale/ja/LC_MESSAGES/django.po") == texts(translations.catalogue_path("ja"))


def test_every_call_with_a_text_is_found_wherever_it_stands():
    sources = [path for path in translations.ROOT.glob("quizzes/**/*.py") if "tests" not in path.parts]
    nodes = [node for path in sources for node in ast.walk(ast.parse(path.read_text("utf-8")))]
    calls = [node for node in nodes if re.fullmatch(r"_|n?p?gettext\w*", getattr(getattr(node, "func", 0), "id", ""))]
    marked = {getattr(call.args["pgettext" in call.func.id], "value", None) for call in calls}
    assert "You are in riichi" in marked
    known = {text for _, text, _ in texts(translations.catalogue_path("ja"))}
    assert {text for text in marked if isinstance(text, str)} - known == set()


def test_each_kind_of_fault_is_noticed(tmp_path):
    catalogue = polib.POFile()
    for text, translated in {"empty": "", "%(a)s": "%(b)s", "%(c)s": "%(c)s%", "fine": "x"}.items():
        catalogue.append(polib.POEntry(msgid=text, msgstr=translated))
    catalogue.append(polib.POEntry(msgid="guessed", msgstr="x", flags=["fuzzy"]))
    catalogue.save(str(tmp_path / "django.po"))
    assert list(translations.faults(tmp_path / "django.po")) == [
        "missing: empty",
        "placeholders differ: %(a)s",
        "a bare % sign: %(c)s",
        "missing: guessed",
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
