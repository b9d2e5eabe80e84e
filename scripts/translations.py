"""Brings the catalogues in quizzes/locale up to date with the code, and lists what is left to translate.

    python -m scripts.translations [LANGUAGE ...]

It needs no gettext. New texts are added with an empty translation, and texts that are gone are removed.
"""

import ast
import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polib
from babel.messages.extract import DEFAULT_KEYWORDS, extract_python
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parents[1]
LANGUAGES = ("ja", "zh_Hans", "zh_Hant")
PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|%%|</?\w+[^>]*>")

_FUNCTIONS = [*DEFAULT_KEYWORDS, "gettext_lazy", "ngettext_lazy", "pgettext_lazy", "npgettext_lazy", "gettext_noop"]

Key = tuple[str | None, str]  # a context and a text


def catalogue_path(language: str) -> Path:
    return ROOT / "quizzes" / "locale" / language / "LC_MESSAGES" / "django.po"


def _sources() -> Iterator[tuple[str, str]]:
    for path in sorted([*ROOT.glob("dorasite/*.py"), *ROOT.glob("quizzes/**/*.py"), *ROOT.glob("templates/**/*.*")]):
        if "tests" not in path.relative_to(ROOT).parts:
            text = path.read_text("utf-8")
            if path.suffix != ".py":
                text = "\n".join(line.strip() for line in templatize(text).splitlines())
            else:
                text += _in_f_strings(text)
            yield path.relative_to(ROOT).as_posix(), text


def _in_f_strings(source: str) -> str:
    """Their expressions as lines of code, since Babel does not look inside them."""
    parts = (node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FormattedValue))
    return "".join(f"\n{ast.unparse(part)}" for part in parts)


def marked_texts() -> dict[Key, polib.POEntry]:
    """Every text that the code marks for translation, untranslated."""
    entries: dict[Key, polib.POEntry] = {}
    for name, source in _sources():
        found: Any = extract_python(io.BytesIO(source.encode()), dict.fromkeys(_FUNCTIONS), ["Translators:"], {})
        for _line, function, arguments, comments in found:
            texts = list(arguments) if isinstance(arguments, tuple) else [arguments]
            context = texts.pop(0) if "pgettext" in function else None
            if not texts[0]:
                continue
            entry = entries.setdefault((context, texts[0]), polib.POEntry(msgctxt=context, msgid=texts[0]))
            if function.startswith("n"):
                entry.msgid_plural, entry.msgstr_plural = texts[1], {0: ""}
            entry.comment = entry.comment or "\n".join(comments)
            entry.occurrences = sorted({*entry.occurrences, (name, "")})
    return entries


def translation(entry: polib.POEntry) -> str:
    """Chinese and Japanese have one form for every number."""
    return str(entry.msgstr_plural.get(0, "") if entry.msgid_plural else entry.msgstr)


def faults(language: str, marked: dict[Key, polib.POEntry]) -> Iterator[str]:
    catalogue = {(each.msgctxt, each.msgid): each for each in polib.pofile(str(catalogue_path(language)))}
    yield from (f"stale: {text}" for _, text in catalogue.keys() - marked.keys())
    for key, wanted in marked.items():
        entry = catalogue.get(key)
        if not entry or not translation(entry) or entry.fuzzy or entry.msgid_plural != wanted.msgid_plural:
            yield f"missing: {wanted.msgid}"
        elif {*PLACEHOLDER.findall(translation(entry))} != {*PLACEHOLDER.findall(entry.msgid_plural or entry.msgid)}:
            yield f"placeholders differ: {wanted.msgid}"
        elif "%" in PLACEHOLDER.sub("", translation(entry)) and "%" not in PLACEHOLDER.sub("", entry.msgid):
            yield f"a bare % sign: {wanted.msgid}"


def update(language: str) -> None:
    path = catalogue_path(language)
    known = {(each.msgctxt, each.msgid): translation(each) for each in polib.pofile(str(path))} if path.exists() else {}
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.header = "Model-written, and not yet read by a native speaker. See docs/translations.md to correct it."
    catalogue.metadata = {
        "Language": language,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": "nplurals=1; plural=0;",
    }
    for key, entry in marked_texts().items():
        if entry.msgid_plural:
            entry.msgstr_plural = {0: known.get(key, "")}
        else:
            entry.msgstr = known.get(key, "")
        catalogue.append(entry)
    path.parent.mkdir(parents=True, exist_ok=True)
    catalogue.save(str(path))


def main() -> None:
    left = []
    for language in sys.argv[1:] or LANGUAGES:
        update(language)
        left += [f"{language} {fault}" for fault in faults(language, marked_texts())]
    sys.exit("\n".join(left) or 0)


if __name__ == "__main__":
    main()
