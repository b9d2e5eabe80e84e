"""Terms that open their meaning in place. Each is a check box, which needs no script and may stand in a sentence."""

import re
from collections.abc import Iterator
from functools import lru_cache

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from quizzes.mahjong.notation import read_tiles
from quizzes.words.glossary import uses

from .tiles import draw_tile, faces, join

EVERYWHERE = frozenset({"dora", "dora-indicator"})  # in nearly every sentence, so marking them would be noise


def with_glossary(text: str) -> SafeString:
    """Plain text as markup, in which the first use of each term opens its meaning."""
    return _with_glossary(text, get_language())


@lru_cache(maxsize=4096)  # a sentence with terms takes a millisecond, and the site's sentences recur
def _with_glossary(text: str, language: str) -> SafeString:
    parts, done, seen = list[str](), 0, set(EVERYWHERE)
    for use, term in uses(text):
        if term.id not in seen:
            seen.add(term.id)
            parts += [text[done : use.start()], draw_term(use[0], term.id, term.meaning, term.example)]
            done = use.end()
    return join([*parts, text[done:]])


def draw_groups(codes: str) -> SafeString:
    """Example tiles in groups, as the glossary writes them: a space parts two groups, and "_" is a tile's back."""
    groups = format_html_join("", '<span class="tiles">{}</span>', ([join(_tiles(group))] for group in codes.split()))
    return format_html('<span class="example">{}</span>', groups) if codes else SafeString()


def _tiles(group: str) -> Iterator[SafeString]:
    """The faces have no `data-tile`, so that nothing takes them for tiles of the puzzle beside them."""
    for codes in re.findall("_|[^_]+", group):
        yield from [faces()[None]] if codes == "_" else map(draw_tile, read_tiles(codes))


def draw_term(word: str, code: str, meaning: object, example: str = "") -> SafeString:
    return format_html(
        '<label class="term" data-term="{}"><input type="checkbox" autocomplete="off"><span>{}</span>'
        '<span class="meaning"> {} {}</span></label>',
        code,
        word,
        meaning,
        draw_groups(example),
    )
