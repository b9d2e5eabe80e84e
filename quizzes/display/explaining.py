"""What to say about a count, and what of it to fold away: one mistake and its picture fit on a phone."""

from django.utils.translation import gettext

from quizzes.mahjong.dora import Count
from quizzes.mahjong.table import Table
from quizzes.mahjong.tiles import Tile, loop_of, wraps
from quizzes.puzzles.counting_methods import Marks
from quizzes.puzzles.mistake import aimed_at
from quizzes.puzzles.mistakes import MISTAKES, marks
from quizzes.puzzles.questions.counting import CountPuzzle
from quizzes.puzzles.views import TABLE
from quizzes.words.mistakes import MISTAKE_WORDS

from .base import Explanation, Note
from .telling import misread, tell, telling_pair
from .tiles import loop
from .working import count_notes, loop_note

_PICTURED = ("wraparound", "double-dora")  # the topics that are worth their room after any answer


def explain_count(table: Table, count: Count, mistake: str = "", skill: str = "") -> Explanation:
    """One picture is on view: the mistake's own. With no mistake any will do, but first that of `skill`."""
    notes = count_notes(table, count)
    slip = marks(table, mistake) if mistake else None
    own = _picture_of(mistake, table, count, slip, notes) if slip else None
    pictured = [note for note in notes if note.topic in _PICTURED]
    of_skill = [note for note in pictured if note.topic == skill]
    on_view = [own] if own else [] if mistake else (of_skill or pictured)[:1]
    rule = str(MISTAKE_WORDS[mistake].rule) if mistake and not own else ""
    told = f"{tell(table, count, slip)} {rule}".strip() if slip else rule
    said = {rule, *(note.text for note in on_view)}
    return Explanation(told, on_view, [note for note in notes if note.text not in said])


def _picture_of(mistake: str, table: Table, count: Count, slip: Marks, notes: list[Note]) -> Note | None:
    astray = misread(table, count, slip)
    if astray and MISTAKES[mistake].count.points:
        return loop_note(telling_pair(astray)[0].indicator, table.rules.players)
    topical = [note for note in notes if note.topic in _PICTURED and note.topic in MISTAKES[mistake].skills]
    # `count_notes` has those on indicators that are alike first, and those on red fives last.
    return topical[0 if astray else -1] if topical else None


def hint_for(puzzle: CountPuzzle) -> Note:
    """The rule that the puzzle turns on, and the loop of its hardest indicator. Covered ura stay a secret."""
    table, players = puzzle.table, puzzle.rules.players
    covered = puzzle.view == TABLE
    face_up = table.indicators if covered or not table.riichi else table.indicators + table.ura
    hardest = max(face_up, key=lambda indicator: (wraps(indicator, players), indicator.is_honour))
    aims = [MISTAKES[name] for aim in puzzle.built_around if (name := aimed_at(aim)[0]) in MISTAKES]
    rules = [MISTAKE_WORDS[mistake.id].rule for mistake in aims if not mistake.count.points]
    if covered:
        rules = [MISTAKE_WORDS["ura-without-riichi"].rule]
    note = loop_hint(hardest, players)
    return note._replace(title=gettext("The rule"), text=str(rules[0])) if rules else note


def loop_hint(indicator: Tile, players: int) -> Note:
    text = gettext("The dora is the next tile after the indicator.")
    return Note("hint", gettext("The loop"), text, loop(loop_of(indicator, players), indicator.kind))
