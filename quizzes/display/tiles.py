"""Tiles as markup. They are cached strings: a template include for each tile is twenty times slower."""

from collections.abc import Iterable

from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from quizzes.mahjong.tiles import TILES, Tile, dora_of, loop_of
from quizzes.words.caching import cached_by_language
from quizzes.words.tiles import tile_name

Faces = dict[Tile | None, SafeString]


@cached_by_language
def faces() -> Faces:
    """The markup of every face in the active language. `None` is a tile's back."""
    template = '<span class="tile" data-tile="{}" role="img" aria-label="{}">{}</span>'
    drawn: Faces = {None: format_html(template, "back", gettext("face-down tile"), "")}
    for code, tile in TILES.items():
        sprite = static("img/extras.svg" if tile.is_flower or tile.is_dotted else "img/tiles.svg")
        face = format_html('<svg aria-hidden="true"><use href="{}#t{}"/></svg>', sprite, code)
        drawn[tile] = format_html(template, code, tile_name(tile), face)
    return drawn


def join(parts: Iterable[str]) -> SafeString:
    """Joins pieces of markup that are already safe."""
    return mark_safe("".join(parts))


def row(tiles: Iterable[Tile | None]) -> SafeString:
    drawn = faces()
    return join(['<span class="tiles">', *(drawn[face] for face in tiles), "</span>"])


def loop(tiles: tuple[Tile, ...], indicator: Tile | None = None, dora: Tile | None = None) -> SafeString:
    """A loop, with an arrow from its end back to its start, and one step picked out if it is given."""
    drawn = faces()
    roles = {indicator: " from", dora: " to"}
    steps = (f'<span class="step{roles.get(face, "")}">{drawn[face]}</span>' for face in tiles)
    picked = " picked" if dora else ""
    return join([f'<span class="loop loop-{len(tiles)}{picked}">', *steps, "</span>"])


def loop_from(indicator: Tile, players: int = 4) -> SafeString:
    """The indicator's own loop, with the step to its dora picked out."""
    return loop(loop_of(indicator, players), indicator.kind, dora_of(indicator, players))
