"""Tiles as markup. The faces are cached strings: a template include for each tile is twenty times slower."""

from collections.abc import Iterable
from functools import cache

from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext

from quizzes.mahjong.tiles import TILES, Tile, dora_of, loop_of
from quizzes.words.tiles import tile_name


def draw_tile(face: Tile | None, **data: object) -> SafeString:
    """A face, or a tile's back for `None`. Each keyword becomes a `data-` attribute."""
    tile = '<span class="tile"{} role="img" aria-label="{}">{}</span>'
    attributes = format_html_join("", ' data-{}="{}"', data.items())
    if face is None:
        return format_html(tile, attributes, gettext("face-down tile"), "")
    sprite = static("img/extras.svg" if face.is_flower or face.is_dotted else "img/tiles.svg")
    art = format_html('<svg aria-hidden="true"><use href="{}#t{}"/></svg>', sprite, face)
    return format_html(tile, attributes, tile_name(face), art)


def faces() -> dict[Tile | None, SafeString]:
    """The markup of every face in the active language. `None` is a tile's back."""
    return _faces(get_language())


@cache
def _faces(language: str) -> dict[Tile | None, SafeString]:
    return {face: draw_tile(face, tile=face or "back") for face in (None, *TILES.values())}


def join(parts: Iterable[str]) -> SafeString:
    """Markup and text, one after another. The text is escaped."""
    return format_html_join("", "{}", zip(parts))


def draw_faces(tiles: Iterable[Tile | None]) -> SafeString:
    drawn = faces()
    return join(drawn[face] for face in tiles)


def row(tiles: Iterable[Tile | None]) -> SafeString:
    return format_html('<span class="tiles">{}</span>', draw_faces(tiles))


def loop(tiles: tuple[Tile, ...], indicator: Tile | None = None, dora: Tile | None = None) -> SafeString:
    """A loop, with an arrow from its end back to its start, and one step picked out if it is given."""
    drawn, roles = faces(), {indicator: " from", dora: " to"}
    steps = (format_html('<span class="step{}">{}</span>', roles.get(face, ""), drawn[face]) for face in tiles)
    return format_html('<span class="loop loop-{}{}">{}</span>', len(tiles), " picked" if dora else "", join(steps))


def loop_from(indicator: Tile, players: int = 4) -> SafeString:
    """The indicator's own loop, with the step to its dora picked out."""
    return loop(loop_of(indicator, players), indicator.kind, dora_of(indicator, players))
