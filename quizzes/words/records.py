"""Why a game record, or a round of one, could not be read."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from quizzes.mahjong.dora import Count
from quizzes.mahjong.errors import MahjongError
from quizzes.mahjong.tiles import Tile
from quizzes.records import RecordError, Round
from quizzes.records.wins import Problem

from .errors import explain_error
from .tiles import tile_name

CAUSES = {
    "empty": _("It is empty."),
    "too-large": _("It is over %(megabytes)s MB once unpacked, far more than any game needs."),
    "too-many-files": _("That is more than %(most)s files, so none was read. Bring them in smaller batches."),
    "too-many-rounds": _("It has more than %(most)s rounds, far more than any game. Bring one game to a file."),
    "too-many-problems": _("More than %(most)s of its rounds are broken, so nothing was read."),
    "too-deep": _("It is nested more than %(most)s levels deep, which no game record is."),
    "cut-off": _("It is cut off before its end. Save or copy the whole record again."),
    "bad-gzip": _("It is packed with gzip, but is damaged and cannot be unpacked. Save the record again."),
    "archive": _("It is an archive, such as a zip file. Unpack it, and bring the records inside."),
    "image": _("It is a picture, not a game record. To count a hand from a screenshot, use “Explain a hand”."),
    "document": _("It is a PDF or an office document, not a game record."),
    "web-page": _("It is a saved web page, not a game record. Save the record itself."),
    "not-a-record": _("It is in no format that we read: Tenhou XML, tenhou.net/6 JSON, or a link with #json=."),
    "other-xml": _("It is XML in a format that we do not read. The only XML that we read is Tenhou's."),
    "other-json": _(
        "It is JSON in a format that we do not read. We read tenhou.net/6 JSON, "
        "but not mjai, Majiang or Mahjong Soul's own records."
    ),
    "xml-entities": _("It has a DOCTYPE, which could declare XML entities. No Tenhou record has one."),
    "bad-xml": _("The XML is broken at line %(line)s."),
    "bad-json": _("The JSON is broken at line %(line)s."),
    "bad-rules": _("The game's rules are missing or unreadable, so its dora cannot be counted."),
    "no-wins": _("Nobody won a hand in this record, so there is nothing to count."),
    "no-room": _("You can keep %(most)s wins, and this record would pass that. Delete some games first."),
    "tile-not-held": _("The winner gives up a tile that they do not hold: the %(tile)s."),
    "wrong-size": _("The winning hand should have 14 tiles, but has %(number)s."),
    "not-a-win": _("The winner's tiles are not a complete hand."),
}
REPLAY_LINKS = {
    "tenhou": _(
        "It only points to a replay on Tenhou, and this site fetches nothing from outside. "
        "Open tenhou.net/0/log/? followed by the game's id, save what comes as a file, and bring that."
    ),
    "mahjong-soul": _(
        "It only points to a replay on Mahjong Soul, and this site fetches nothing from outside. "
        "We can read the game only if you have it as tenhou.net/6 JSON."
    ),
}
BAD_FIELDS = {
    "round": _("The round's number is missing or unreadable."),
    "result": _("The result is missing or unreadable."),
    "players": _("It is not clear who won, or from whom."),
    "hand": _("The winner's hand is missing or unreadable."),
    "melds": _("The winner's melds are unreadable."),
    "moves": _("The draws and discards are missing or unreadable."),
    "winning-tile": _("The winning tile is missing, unreadable or not in the hand."),
    "indicators": _("The indicators are missing or unreadable."),
    "ura": _("The ura indicators are missing or unreadable."),
    "yaku": _("The list of yaku is unreadable."),
}


def round_name(round: Round) -> str:
    values = {"wind": tile_name(round.wind), "number": round.number, "honba": round.honba}
    if round.honba:
        # Translators: a round of a game with its repeat counters, such as "East 2, 1 honba".
        return gettext("%(wind)s %(number)s, %(honba)s honba") % values
    # Translators: a round of a game, such as "East 2".
    return gettext("%(wind)s %(number)s") % values


def reds_in_doubt(count: Count) -> str:
    message = gettext(
        "The record's rules say no red fives, but this hand has one. "
        "It holds %(without)s dora if the rules are right, and %(total)s if the tiles are."
    )
    return message % {"without": count.total - count.by_kind.red, "total": count.total}


def explain_problem(problem: Problem) -> str:
    values = {"position": problem.position, "cause": explain_refusal(problem)}
    if problem.round:
        return gettext("%(round)s was left out. %(cause)s") % (values | {"round": round_name(problem.round)})
    return gettext("Part %(position)s of the record was left out. %(cause)s") % values


def explain_refusal(refused: RecordError | Problem) -> str:
    code, values = refused.code, refused.values
    if code == "replay-link":
        return str(REPLAY_LINKS[str(values["site"])])
    if code == "bad-field":
        return str(BAD_FIELDS[str(values["field"])])
    if isinstance(error := values.get("error"), MahjongError):
        return explain_error(error)
    return CAUSES[code] % {name: tile_name(each) if isinstance(each, Tile) else each for name, each in values.items()}
