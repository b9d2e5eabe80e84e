"""One try at a table: a setting, a winning hand, its bonus tiles, and then indicators that give the total wanted."""

from random import Random

from quizzes.mahjong.hands import Hand, Meld
from quizzes.mahjong.table import Table
from quizzes.mahjong.tiles import FLOWERS, NORTH, RED_FIVES, WHITE, Tile, dora_of
from quizzes.puzzles.sheet import pointing_table

from .setting import Scope, Setting, Spot, choose_setting, shown_by
from .traps import Held, Shows, Trap
from .winning import Group, Shape, Wish, winning_shape

_MARKED = {face.kind: face for face in (*RED_FIVES, WHITE._replace(marked=True))}
_TRIES_AT_A_HAND = 4


def try_table(scope: Scope, traps: list[Trap], total: int, rng: Random, *, exact: bool = True) -> Table | None:
    """A legal table with these traps and `total` dora, or with any number if not `exact`. None if the draw fails."""
    rules, shows = scope.rules, shown_by(traps)
    setting = choose_setting(scope, traps, shows, total, rng)
    if setting is None:
        return None
    reds = _reds_wanted(scope, shows, rng)
    wish = Wish(rules.players, _seeds(scope, traps, total, rng) + reds[:1], setting.calls, setting.kan, setting.riichi)
    shape = next(filter(None, (winning_shape(wish, rng) for _ in range(_TRIES_AT_A_HAND))), None)
    if shape is None:
        return None

    spare = total - sum([trap.least for trap in traps])
    marked = _mark(scope, shape, reds + [WHITE] * (Shows.DOTTED in shows), spare, rng)
    aside = _set_aside(scope, shape, shows, spare, rng)
    if marked is None or aside is None:
        return None
    dora = pointing_table(dora_of, rules.players)
    owned: dict[Tile | None, int] = {NORTH: aside.count(NORTH)}
    for kind, copies in shape.held.items():
        owned[kind] = owned.get(kind, 0) + copies
    held = Held(shape, marked, {face: owned.get(dora[face], 0) for face in scope.indicators}, dora, rules.players)
    bonus = sum(marked.values()) + len(aside) + sum([owned.get(kind, 0) for kind in rules.permanent])

    stock = {face: rules.tile_set[face] - owned.get(face, 0) for face in scope.indicators}
    for kind, number in marked.items():
        for face, change in ((kind, number), (_MARKED[kind], -number)):
            if face in stock:
                stock[face] += change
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
            # Often both, so that the hand does not show which of them is the dora.
            seeds += real + supposed if total and rng.random() < 0.4 else (real if total > 1 else supposed or real)
    if total == 4 and "red-fives" not in scope.met:  # four of one kind, in a set or a pair and in runs
        seeds += seeds[:1] or [Tile(rng.choice("ps"), rng.randint(2, 8))] * 2
    return seeds


def _mark(scope: Scope, shape: Shape, wanted: list[Tile], spare: int, rng: Random) -> dict[Tile, int] | None:
    """How many fives of each suit are red, and whether a white dragon is the dotted one."""
    tile_set, marked = scope.rules.tile_set, {}
    for kind, face in _MARKED.items():
        copies = shape.held.get(kind, 0)
        most = min(copies, tile_set.get(face, 0))
        number = max(wanted.count(kind), copies - tile_set.get(kind, 0))
        may_show = kind == WHITE or "red-fives" in scope.met
        if number > most or (number and not may_show):
            return None
        if may_show and number < most and spare > 0 and rng.random() < 0.3:
            number, spare = number + 1, spare - 1
        if number > 2 and (kind,) * 4 in shape.closed_kans:  # a closed kan shows only two faces
            return None
        if number:
            marked[kind] = number
    return marked


def _set_aside(scope: Scope, shape: Shape, shows: Shows, spare: int, rng: Random) -> tuple[Tile, ...] | None:
    norths = int(Shows.NORTH_ASIDE in shows)
    flowers = int(Shows.FLOWER in shows)
    if "three-player" in scope.met and spare > 0:
        norths += min(spare, rng.choice((0, 0, 0, 1, 1, 2)))
    if scope.rules.flowers and spare > 0:
        flowers += min(spare, rng.choice((0, 0, 0, 1, 1, 2)))
    if norths + shape.held.get(NORTH, 0) > 4:
        return None
    return (NORTH,) * norths + (tuple(sorted(rng.sample(FLOWERS, flowers))) if flowers else ())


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
    copies, doubles_met = held.copies, "double-dora" in scope.met
    left = [face for face in scope.indicators if stock[face] > 0]
    if not doubles_met:
        left = [face for face in left if held.dora[face] not in held.marked]
    options: dict[Spot, list[Tile]] = {}
    weights = dict.fromkeys(setting.counting, 1)
    first_twin = None
    for trap, spot in zip(traps, setting.spots, strict=True):
        if spot:
            among = scope.among(trap)
            faces = [face for face in left if face in among] if trap.among else left
            options[spot] = [face for face in faces if trap.springs(held, face)]
            if setting.twin and Shows.TWIN in trap.shows:
                options[spot] = [face for face in options[spot] if stock[face] > 1]
                first_twin, weights[spot] = spot, 2
    for is_ura in (False, True)[: 1 + setting.ura_shown]:
        for stack in range(setting.stacks):
            if (stack, is_ura) != setting.twin:
                options.setdefault((stack, is_ura), left)
    last = [spot for spot in options if spot in weights][-1]

    turned: dict[Spot, Tile] = {}
    for spot, faces in options.items():
        weight = weights.get(spot, 0)
        if turned:
            taken = list(turned.values())
            kinds = [face.kind for face in taken]
            if doubles_met:
                faces = [
                    face for face in faces if face not in taken or stock[face] - taken.count(face) >= (weight or 1)
                ]
            else:
                faces = [face for face in faces if (face.kind if face.marked else face) not in kinds]
        if wanted is not None and weight:
            if spot == last:
                faces = [face for face in faces if copies[face] * weight == wanted]
            else:
                faces = [face for face in faces if copies[face] * weight <= wanted]
                if wanted > 2:
                    faces = [face for face in faces if copies[face]] or faces
        if not faces:
            return None
        turned[spot] = rng.choice(faces)
        if wanted is not None:
            wanted -= copies[turned[spot]] * weight
        if spot == first_twin and setting.twin:
            turned[setting.twin] = turned[spot]
    return turned


def _hand(shape: Shape, marked: dict[Tile, int], aside: tuple[Tile, ...], rng: Random) -> Hand:
    groups = [list(group) for group in shape.concealed + shape.called + shape.closed_kans]
    for kind, number in marked.items():
        places = [(group, index) for group in groups for index, each in enumerate(group) if each == kind]
        for group, index in rng.sample(places, number):
            group[index] = _MARKED[kind]
    concealed, called = len(shape.concealed), len(shape.called)
    melds: list[Group] = [tuple(group) for group in groups[concealed:]]
    return Hand(
        tuple(sorted([each for group in groups[:concealed] for each in group])),
        tuple(Meld(tiles, closed=index >= called) for index, tiles in enumerate(melds)),
        aside,
    )
