"""Runs `makemessages` and `compilemessages` as the project wants them, and lists what is left to translate.

python -m scripts.translations
"""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import django
import polib
from django.core.management import call_command

ROOT = Path(__file__).resolve().parents[1]
LANGUAGES = ("ja", "zh_Hans", "zh_Hant")
PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|%%|</?\w+[^>]*>")
_NOT_OURS = [".*", "data", "dist", "docs", "scripts", "static", "tests", "requirements.txt"]


def catalogue_path(language: str) -> Path:
    return ROOT / "quizzes" / "locale" / language / "LC_MESSAGES" / "django.po"


def extract(languages: Iterable[str]) -> None:
    """Brings the catalogues below the current folder up to date with the code there."""
    tidy = {"no_wrap": True, "no_obsolete": True, "no_location": True}
    call_command("makemessages", locale=list(languages), ignore_patterns=_NOT_OURS, verbosity=0, **tidy)


def translation(entry: polib.POEntry) -> str:
    """Chinese and Japanese have one form for every number."""
    return str(entry.msgstr_plural.get(0, "") if entry.msgid_plural else entry.msgstr)


def faults(catalogue: Path) -> Iterator[str]:
    for entry in polib.pofile(str(catalogue)):
        if not translation(entry) or entry.fuzzy:
            yield f"missing: {entry.msgid}"
        elif {*PLACEHOLDER.findall(translation(entry))} != {*PLACEHOLDER.findall(entry.msgid_plural or entry.msgid)}:
            yield f"placeholders differ: {entry.msgid}"
        elif "%" in PLACEHOLDER.sub("", translation(entry)) and "%" not in PLACEHOLDER.sub("", entry.msgid):
            yield f"a bare % sign: {entry.msgid}"


def main() -> None:
    os.chdir(ROOT)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dorasite.settings")
    django.setup()
    extract(LANGUAGES)
    call_command("compilemessages", ignore_patterns=_NOT_OURS, verbosity=0)
    left = [f"{language} {fault}" for language in LANGUAGES for fault in faults(catalogue_path(language))]
    sys.exit("\n".join(left) or 0)


if __name__ == "__main__":
    main()
