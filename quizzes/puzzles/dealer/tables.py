"""One try at a table: a setting, a winning hand, its bonus tiles, and then indicators that give the total wanted."""

from random import Random

from quizzes.mahjong.hands import Hand, Meld
from quizzes.mahjong.table import Table
from quizzes.mahjong.tiles import FLOWERS, NORTH, RED_FIVES, WHITE, Tile, dora_of
from quizzes.puzzles.counting_methods import pointing_table

from .setting import Scope, Setting, Spot, choose_setting, shown_by, spots_on
from .traps import Held, Shows, Trap
from .winning import Group, HandSpec, Shape, winning_shape

_MARKED = {face.kind: face for face in (*RED_FIVES, WHITE._replace(marked=True))}
_TRIES_AT_A_HAND = 4
_BOTH_KINDS = 0.4  # how often a hand holds the real dora and the supposed one, so that it does not show which is which
_STRAY_MARK = 0.3  # how often a five is red, or a white dragon dotted, though no trap asks for it
_SET_ASIDE = (0, 0, 0, 1, 1, 2)
_MANY_DORA = 3  # with this many still to give, no indicator is wasted on nothing


def try_table(scope: Scope, traps: list[Trap], total: int, rng: Random, *, exact: bool = True) -> Table | None:
    """A legal table with these traps and `total` dora, or with any number if not `exact`. None if the draw fails."""
    rules, shows = scope.rules, shown_by(traps)
    setting = choose_setting(scope, traps, shows, total, rng)
    if setting is None:
        return None
    reds = _reds_wanted(scope, shows, rng)
    shape = _draw_shape(scope, setting, shows, _seeds(scope, traps, total, rng), reds, rng)
    if shape is None:
        return None

    spare = total - sum([trap.least for trap in traps])
    marked = _mark(scope, shape, [*reds, WHITE] if Shows.DOTTED in shows else reds, spare, rng)
    aside = _set_aside(scope, shape, shows, spare, rng)
    if marked is None or aside is None:
        return None
    dora = pointing_table(dora_of, rules.players)
    owned: dict[Tile | None, int] = {NORTH: aside.count(NORTH)}
    for kind, copies in shape.held.items():
        owned[kind] = owned.get(kind, 0) + copies
    held = Held(shape, marked, {face: owned.get(dora[face], 0) for face in scope.indicators}, dora, rules.players)
    bonus = sum(marked.values()) + len(aside) + sum([owned.get(kind, 0) for kind in rules.permanent])

    stock = _left_over(scope, owned, marked)
    turned = _turn(scope, traps, setting, held, stock, total - bonus if exact else None, rng)
    if turned is None:
        return None
    indicators, ura = (
        tuple(turned[stack, is_ura] for stack in range(setting.stacks) if (stack, is_ura) in turned)
        for is_ura in (False, True)
    )
    return Table(_hand(shape, marked, aside, rng), indicators, ura, setting.riichi, rules)


def _reds_wanted(scope: Scope, shows: Shows, rng: Random) -> list[Tile]:
    wanted = 2 if Shows.TWO_REDS in shows else int(Shows.RED in shows)
    if not wanted:
        return []
    return [rng.choice([red.kind for red in RED_FIVES if scope.rules.tile_set.get(red, 0) >= wanted])] * wanted


def _draw_shape(
    scope: Scope, setting: Setting, shows: Shows, seeds: list[Tile], reds: list[Tile], rng: Random
) -> Shape | None:
    """A winning hand with its kan, and the five that is to be red, where the traps ask for them."""
    kan_called = True if Shows.KAN_CALLED in shows else False if Shows.KAN_CLOSED in shows else None
    called_red = reds[0] if Shows.RED_CALLED in shows else None
    players, seeds = scope.rules.players, seeds + reds[:1]
    spec = HandSpec(players, seeds, setting.calls, setting.kan, setting.riichi, kan_called, called_red)
    for _ in range(_TRIES_AT_A_HAND):
        if shape := winning_shape(spec, rng):
            place = shape.called if called_red else shape.concealed if Shows.RED_CONCEALED in shows else None
            if place is None or any(reds[0] in group for group in place):
                return shape
    return None


def _seeds(scope: Scope, traps: list[Trap], total: int, rng: Random) -> list[Tile]:
    """Kinds that the hand needs, since a plain draw seldom holds them."""
    players = scope.rules.players
    seeds = []
    for trap in traps:
        if trap.holds:
            seeds.append(rng.choice(trap.holds))
        elif trap.seeds:
            indicator = rng.choice(scope.among(trap))
            supposed = trap.seeds(indicator, players)
            real = [dora_of(indicator, players)]
            seeds += (
                real + supposed if total and rng.random() < _BOTH_KINDS else (real if total > 1 else supposed or real)
            )
    if total == 4 and not scope.has_reds:  # four of one kind, in a set or a pair and in runs
        seeds += seeds[:1] or [Tile(rng.choice("ps"), rng.randint(2, 8))] * 2
    return seeds


def _mark(scope: Scope, shape: Shape, wanted: list[Tile], spare: int, rng: Random) -> dict[Tile, int] | None:
    """How many fives of each suit are red, and whether a white dragon is the dotted one."""
    tile_set, marked = scope.rules.tile_set, {}
    for kind, face in _MARKED.items():
        copies = shape.held.get(kind, 0)
        most = min(copies, tile_set.get(face, 0))
        number = max(wanted.count(kind), copies - tile_set.get(kind, 0))
        may_show = kind == WHITE or scope.has_reds
        if number > most or (number and not may_show):
            return None
        if may_show and number < most and spare > 0 and rng.random() < _STRAY_MARK:
            number, spare = number + 1, spare - 1
        if number > 2 and (kind,) * 4 in shape.closed_kans:  # a closed kan shows only two faces
            return None
        if number:
            marked[kind] = number
    return marked


def _set_aside(scope: Scope, shape: Shape, shows: Shows, spare: int, rng: Random) -> tuple[Tile, ...] | None:
    norths = int(Shows.NORTH_ASIDE in shows)
    flowers = int(Shows.FLOWER in shows)
    if scope.has_norths and spare > 0:
        norths += min(spare, rng.choice(_SET_ASIDE))
    if scope.rules.flowers and spare > 0:
        flowers += min(spare, rng.choice(_SET_ASIDE))
    if norths + shape.held.get(NORTH, 0) > 4:
        return None
    return (NORTH,) * norths + (tuple(sorted(rng.sample(FLOWERS, flowers))) if flowers else ())


def _left_over(scope: Scope, owned: dict[Tile | None, int], marked: dict[Tile, int]) -> dict[Tile, int]:
    """How many of each face that may be turned are not in the hand."""
    tile_set = scope.rules.tile_set
    stock = {face: tile_set[face] - owned.get(face, 0) for face in scope.indicators}
    for kind, number in marked.items():
        for face, change in ((kind, number), (_MARKED[kind], -number)):
            if face in stock:
                stock[face] += change
    return stock


def _turn(
    scope: Scope,
    traps: list[Trap],
    setting: Setting,
    held: Held,
    stock: dict[Tile, int],
    wanted: int | None,
    rng: Random,
) -> dict[Spot, Tile] | None:
    """Indicators from the tiles left over, the traps' first, that between them point at `wanted` tiles."""
    options, first_twin = _options(scope, traps, setting, held, stock)
    weights = {spot: 2 if spot == first_twin else 1 for spot in options if spot in setting.counting}
    last = list(weights)[-1]
    turned: dict[Spot, Tile] = {}
    for spot, faces in options.items():
        weight = weights.get(spot, 0)
        if turned:
            faces = _still_free(scope, faces, list(turned.values()), stock, copies=weight or 1)
        if wanted is not None and weight:
            faces = _giving(faces, held, weight, wanted, exactly=spot == last)
        if not faces:
            return None
        turned[spot] = rng.choice(faces)
        if wanted is not None:
            wanted -= held.copies[turned[spot]] * weight
        if spot == first_twin and setting.twin:
            turned[setting.twin] = turned[spot]
    return turned


def _options(
    scope: Scope, traps: list[Trap], setting: Setting, held: Held, stock: dict[Tile, int]
) -> tuple[dict[Spot, list[Tile]], Spot | None]:
    """The faces that each spot may take, the traps' spots first; and the spot whose face the twin repeats."""
    left = [face for face, copies in stock.items() if copies > 0]
    if held.marked and not scope.has_double_dora:
        left = [face for face in left if held.dora[face] not in held.marked]
    options: dict[Spot, list[Tile]] = {}
    first_twin = None
    for trap, spot in zip(traps, setting.spots, strict=True):
        if spot:
            faces = [face for face in trap.among if face in left] if trap.among else left
            options[spot] = [face for face in faces if trap.springs(held, face)]
            if setting.twin and Shows.TWIN in trap.shows:
                options[spot] = [face for face in options[spot] if stock[face] > 1]
                first_twin = spot
    for spot in spots_on(setting.stacks, setting.ura_shown):
        if spot != setting.twin:
            options.setdefault(spot, left)
    return options, first_twin


def _still_free(scope: Scope, faces: list[Tile], taken: list[Tile], stock: dict[Tile, int], copies: int) -> list[Tile]:
    """Before double dora is met, no kind is turned twice."""
    if scope.has_double_dora:
        return [face for face in faces if face not in taken or stock[face] - taken.count(face) >= copies]
    kinds = [face.kind for face in taken]
    return [face for face in faces if (face.kind if face.marked else face) not in kinds]


def _giving(faces: list[Tile], held: Held, weight: int, wanted: int, *, exactly: bool) -> list[Tile]:
    """The faces that give the dora still wanted, or no more than that."""
    copies = held.copies
    if exactly:
        return [face for face in faces if copies[face] * weight == wanted]
    faces = [face for face in faces if copies[face] * weight <= wanted]
    return ([face for face in faces if copies[face]] or faces) if wanted >= _MANY_DORA else faces


def _hand(shape: Shape, marked: dict[Tile, int], aside: tuple[Tile, ...], rng: Random) -> Hand:
    groups = [list(group) for group in shape.concealed + shape.called + shape.closed_kans]
    for kind, number in marked.items():
        places = [(group, index) for group in groups for index, face in enumerate(group) if face == kind]
        for group, index in rng.sample(places, number):
            group[index] = _MARKED[kind]
    concealed, called = len(shape.concealed), len(shape.called)
    melds: list[Group] = [tuple(group) for group in groups[concealed:]]
    return Hand(
        tuple(sorted([face for group in groups[:concealed] for face in group])),
        tuple(Meld(tiles, closed=index >= called) for index, tiles in enumerate(melds)),
        aside,
    )
