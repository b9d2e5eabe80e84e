"""Terms that open their meaning in place. Each is a check box, which needs no script and may stand in a sentence."""

import re
from collections.abc import Iterator
from functools import lru_cache

from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from quizzes.mahjong.notation import read_tiles
from quizzes.mahjong.tiles import Tile
from quizzes.words.glossary import Term, uses

from .tiles import join, row

EVERYWHERE = frozenset({"dora", "dora-indicator"})  # in nearly every sentence, so marking them would be noise
_TAG = re.compile(r"(<[^>]*>)")
_CONTROL = re.compile(r"<(/?)(?:a|button|label|summary)\b")


def with_terms(text: str) -> SafeString:
    """Text or safe markup, with the first use of each term made to open, except in a link or another control."""
    return _with_terms(conditional_escape(text), get_language())


@lru_cache(maxsize=2048)  # the site's sentences recur
def _with_terms(markup: SafeString, language: str) -> SafeString:
    marked: set[str] = set()
    parts, controls = [], 0
    for part in _TAG.split(markup):
        if control := _CONTROL.match(part):
            controls += -1 if control[1] else 1
        parts.append(part if controls or part.startswith("<") else "".join(_marking(part, marked)))
    return mark_safe("".join(parts))


def draw_groups(codes: str) -> SafeString:
    """Groups of tiles with a space between them, where "_" is a tile's back."""
    return format_html('<span class="example">{}</span>', join(row(_faces(group)) for group in codes.split()))


def example(term: Term) -> SafeString:
    """A term's tiles. They lose their hook, so that nothing takes them for tiles of the puzzle beside them."""
    return mark_safe(re.sub(r' data-tile="(?!back)\w+"', "", draw_groups(term.example)) if term.example else "")


def _faces(group: str) -> Iterator[Tile | None]:
    for codes in re.findall("_|[^_]+", group):
        yield from [None] if codes == "_" else read_tiles(codes)


def _marking(escaped: str, marked: set[str]) -> Iterator[str]:
    done = 0
    for use, term in uses(escaped):
        if term.id not in marked and term.id not in EVERYWHERE:
            marked.add(term.id)
            yield escaped[done : use.start()]
            yield _opening(mark_safe(use[0]), term)
            done = use.end()
    yield escaped[done:]


def _opening(word: str, term: Term) -> SafeString:
    return format_html(
        '<label class="term" data-term="{}"><input type="checkbox" autocomplete="off"><span>{}</span>'
        '<span class="meaning"> {} {}</span></label>',
        term.id,
        word,
        term.meaning,
        example(term),
    )
