"""Takes one answer into a learner's `Estimates`: first what it says of their habits, and then of their skills.

A rebuild must give the levels that were earned, so an answer is weighed by the version of the tutor that first took it:

- Version 0 (release 1.0.0) knew nothing of a mistake's variants.
- Versions 0 and 1 (release 1.1.0) spread a miss over the skills on the table, and did not ask for a skill's cases.
"""

from datetime import datetime

from quizzes.mahjong.rules import Rules
from quizzes.puzzles.mistakes import MISTAKES, mistakes_under
from quizzes.puzzles.puzzle import Puzzle
from quizzes.puzzles.questions.counting import CountPuzzle
from quizzes.puzzles.skills import SKILLS

from . import habits, mastery
from .estimates import TUTOR_VERSION, Estimates, Miss
from .syllabus import LONGEST_RUN
from .variants import VariantBelief, VariantTest, revised_variants, shown_in

_TOTALS_KEPT, _GIVEN_KEPT, _MISSES_KEPT = 20, 10, 3
_MISS_FORGOTTEN_AFTER = 20  # answers
_SUCCESS_MEMORY, _SLIPS_MEMORY = 6, 14  # in answers, about how far back each running share reaches
_FEWEST_SLIPS, _MOST_SLIPS = 80, 850  # in thousandths
_LIKELY = 0.5
_NEAR_CERTAIN = 0.9  # a habit this likely cannot be expected to rise with each answer that shows it
_SPREAD_BLAME = 0.4  # before version 2, how much a miss with no clear cause counted against the table's other skills
_PROOF_WEIGHT, _TRUSTED_PROOF_WEIGHT = 1.4, 3  # how many ordinary answers one in "I know this" is worth
_PROOFS_TO_TRUST = 2


def observe(
    estimates: Estimates,
    puzzle: Puzzle,
    answer: str | None,
    *,
    number: int,
    named: bool,
    at: datetime,
    hinted: bool = False,
    proving: bool = False,
    on_path: bool = True,
    version: int = TUTOR_VERSION,
) -> None:
    """Takes in the attempt with this `number`. An `answer` of None is "Show me".

    `named` is whether the page named the skill, and `proving` whether it asked for "I know this".
    After a hint, only a miss tells anything.
    """
    right = answer == puzzle.answer
    verdict = mastery.MISS if not right else mastery.HINTED if hinted else mastery.PROVED if proving else mastery.RIGHT
    estimates.answers += 1
    estimates.success += round((1000 * right - estimates.success) / _SUCCESS_MEMORY)
    if isinstance(puzzle, CountPuzzle):
        estimates.totals = [*estimates.totals, int(puzzle.answer)][-_TOTALS_KEPT:]
    cause = ""
    if verdict != mastery.HINTED:
        causes = {} if answer is None else _weigh_habits(estimates, puzzle, answer, number, version)
        cause = "" if right else _cause(estimates, puzzle, answer, causes, version)
        _note_miss(estimates, puzzle, right, cause)
    _weigh_skills(estimates, puzzle, verdict, cause, named=named or hinted, today=mastery.day_of(at), version=version)
    estimates.proofs = estimates.proofs + 1 if verdict == mastery.PROVED else 0
    if on_path:
        estimates.turns += 1
        if estimates.answers > 1:  # the first puzzle of all comes with no introduction
            estimates.standings[puzzle.skill] = estimates.standing(puzzle.skill)._replace(introduced=1)
    if version >= 2:
        estimates.streak = estimates.streak + 1 if right and not hinted else 0
        if on_path:
            estimates.path = [*estimates.path, puzzle.skill][-LONGEST_RUN:]


def _weigh_habits(estimates: Estimates, puzzle: Puzzle, answer: str, number: int, version: int) -> dict[str, float]:
    """Revises each mistake that the puzzle tested. Returns for each the chance that it caused this answer."""
    predictions, right = puzzle.predictions, answer == puzzle.answer
    if not predictions:
        return {}
    chances = {mistake: estimates.belief(mistake).probability for mistake in predictions}
    tests = {
        mistake: shown_in(mistake, variants, puzzle.rules, right)
        for mistake in predictions
        if version >= 1 and (variants := puzzle.variants(mistake))
    }
    for mistake, test in tests.items():
        chances[mistake] *= estimates.variant_belief(mistake).share(test.acting)
    on_top = _on_top_of_habits(puzzle, [mistake for mistake in chances if chances[mistake] > _LIKELY])
    chances |= {mistake: estimates.belief(mistake).probability for mistake in on_top if mistake not in chances}
    diagnosis = habits.diagnose(chances, puzzle, answer, estimates.slips / 1000)
    _weigh_care(estimates, puzzle, answer, diagnosis)
    for mistake, chance in diagnosis.habit.items():
        fits = not right and answer in (predictions.get(mistake), on_top.get(mistake))
        showed = fits and chance >= min(chances[mistake], _NEAR_CERTAIN)
        if mistake in tests:
            chance = _weigh_variants(estimates, mistake, tests[mistake], chance, right=right, showed=showed)
        waiting = estimates.unmended(mistake) if MISTAKES[mistake].variants else []
        belief = estimates.beliefs[mistake] = habits.revised(
            estimates.belief(mistake),
            chance,
            behind_it=number if showed else None,
            tested=estimates.answers,
            method=estimates.method,
            unmended=any(variant.id in waiting for variant in MISTAKES[mistake].variants_under(puzzle.rules)),
        )
        for skill in MISTAKES[mistake].skills:
            if belief.named and estimates.standing(skill).mastered:
                estimates.standings[skill] = estimates.standings[skill]._replace(mastered=0, unnamed=0)
    return diagnosis.cause


def _on_top_of_habits(puzzle: Puzzle, likely: list[str]) -> dict[str, str]:
    """The answer that each further mistake would give, from somebody who has these likely habits.

    Somebody who looks at the wrong tiles can miscount those, even where the real dora leave no room for it.
    """
    pairs = puzzle.predict_pairs(likely, [mistake.id for mistake in mistakes_under(puzzle.rules)])
    return {
        other: together
        for (habit, other), together in pairs.items()
        if other in puzzle.predictions or together != puzzle.predictions[habit]
    }


def _weigh_care(estimates: Estimates, puzzle: Puzzle, answer: str, diagnosis: habits.Diagnosis) -> None:
    """Revises how often the learner slips, and whether they count at all. A guesser has no habits."""
    slips = estimates.slips + round((1000 * diagnosis.slip - estimates.slips) / _SLIPS_MEMORY)
    estimates.slips = min(max(slips, _FEWEST_SLIPS), _MOST_SLIPS)
    estimates.method = habits.revised_method(estimates.method, diagnosis, answer, estimates.given, len(puzzle.choices))
    if not puzzle.choices:
        estimates.given = [*estimates.given, answer][-_GIVEN_KEPT:]
    if estimates.method < habits.METHOD_TO_KEEP:
        estimates.beliefs = {mistake: belief._replace(named=0) for mistake, belief in estimates.beliefs.items()}


def _weigh_variants(
    estimates: Estimates, mistake: str, test: VariantTest, acting: float, *, right: bool, showed: bool
) -> float:
    """From the chance of a habit in the variants on this table, works out the chance of one in any variant."""
    before = estimates.variant_belief(mistake)
    weights, chance = revised_variants(before, mistake, test, estimates.belief(mistake).probability, acting)
    unmended = before.unmended
    if right:
        unmended &= ~test.shown
    elif showed and acting >= habits.SUSPECTED:
        unmended |= test.shown
    estimates.variant_beliefs[mistake] = VariantBelief(unmended, weights)
    return chance


def _cause(estimates: Estimates, puzzle: Puzzle, answer: str | None, chances: dict[str, float], version: int) -> str:
    """The mistake that a miss is put down to, or "" if none is likely.

    Several often give the same answer. It is then one that the puzzle was about, unless that one has been ruled out,
    or a likelier one is a known habit.
    """
    likeliest = max((mistake for mistake in chances if chances[mistake] > _LIKELY), key=chances.__getitem__, default="")
    about = [
        mistake
        for mistake, predicted in puzzle.predictions.items()
        if predicted == answer and (mistake in puzzle.built_around or puzzle.skill in MISTAKES[mistake].skills)
    ]
    if version < 2 or not about:
        return likeliest
    own = max(about, key=chances.__getitem__)
    if likeliest and (estimates.belief(likeliest).named or not estimates.belief(own).doubted):
        return likeliest
    return own


def _note_miss(estimates: Estimates, puzzle: Puzzle, right: bool, cause: str) -> None:
    """A miss is made good by a right answer in its skill, but not by the very next, which is too easy to recall."""

    def stands(miss: Miss) -> bool:
        since = estimates.answers - miss.answers
        return since < _MISS_FORGOTTEN_AFTER and (miss.skill != puzzle.skill or (right and since < 2))

    estimates.misses = list(filter(stands, estimates.misses))
    if not right:
        tested = cause or next(iter(puzzle.built_around), "")
        variant = next(iter(puzzle.variants(tested)), "") if tested else ""
        estimates.misses = [*estimates.misses, Miss(puzzle.skill, tested, estimates.answers, variant)][-_MISSES_KEPT:]


def _weigh_skills(
    estimates: Estimates, puzzle: Puzzle, verdict: str, cause: str, *, named: bool, today: int, version: int
) -> None:
    right = verdict in (mastery.RIGHT, mastery.PROVED)
    change = 0 if verdict == mastery.HINTED else mastery.weight(right, len(puzzle.choices))
    estimates.overall = min(max(estimates.overall + change, 0), mastery.HIGHEST_OVERALL)
    proven = _proven(estimates, puzzle.skill) if verdict == mastery.PROVED else {}
    shares = _shares(puzzle, verdict, cause, version) | proven
    doubted = _doubted(estimates, puzzle.rules)
    for skill, share in shares.items():
        before, step, optional = estimates.standing(skill), round(change * share), SKILLS[skill].optional
        if right and version >= 2:
            shown = set(puzzle.cases).intersection(estimates.cases_left(skill, puzzle.rules))
            estimates.cases[skill] = [*estimates.cases.get(skill, ()), *sorted(shown)]
        incomplete = version >= 2 and bool(estimates.cases_left(skill, puzzle.rules))
        if optional and incomplete and not before.known:  # it is no longer offered once it is practised
            step = min(step, mastery.PRACTISED - 1 - before.score)
        estimates.standings[skill] = mastery.after(
            before,
            step,
            mastery.RIGHT if right and skill not in proven else verdict,
            named=named and not optional,  # the path never deals an optional skill, so its drill must be enough
            today=today,
            may_master=estimates.overall >= mastery.BEYOND_LUCK and skill not in doubted and not incomplete,
        )
    if puzzle.skill not in shares and not right and version >= 2:
        estimates.standings[puzzle.skill] = estimates.standing(puzzle.skill).unchanged_by(mastery.ELSEWHERE, today)
    elif puzzle.skill not in estimates.standings and not right:
        estimates.standings[puzzle.skill] = mastery.Standing().unchanged_by(verdict, today)


def _shares(puzzle: Puzzle, verdict: str, cause: str, version: int) -> dict[str, float]:
    """How much an answer counts for each skill.

    A right answer counts for every skill on the table. A miss counts against its cause's skill, or else the puzzle's.
    """
    if verdict in (mastery.RIGHT, mastery.PROVED):
        untested = {puzzle.skill} if version >= 2 and _only_filed_under_its_skill(puzzle) else set()
        return dict.fromkeys(sorted(puzzle.skills - untested), 1)
    if cause and (blamed := [skill for skill in MISTAKES[cause].skills if skill in puzzle.skills]):
        return dict.fromkeys(blamed, 1)
    if verdict == mastery.MISS and version < 2:
        return {skill: 1 if skill == puzzle.skill else _SPREAD_BLAME for skill in sorted(puzzle.skills)}
    return {puzzle.skill: 1}


def _only_filed_under_its_skill(puzzle: Puzzle) -> bool:
    """Whether a count was built around other skills' mistakes, and leaves no room for those of its own skill."""
    own = {mistake.id for mistake in MISTAKES.values() if puzzle.skill in mistake.skills_under(puzzle.rules)}
    return bool(own and puzzle.built_around) and own.isdisjoint(puzzle.predictions)


def _proven(estimates: Estimates, filed_under: str) -> dict[str, float]:
    """The skills that a right answer to "I know this" speaks for, and how much. A run of such answers earns trust."""
    skills = [filed_under, *(skill.id for skill in SKILLS.values() if skill.proved_by == filed_under)]
    share = _TRUSTED_PROOF_WEIGHT if estimates.proofs >= _PROOFS_TO_TRUST else _PROOF_WEIGHT
    return {skill: share for skill in skills if not estimates.standing(skill).known}


def _doubted(estimates: Estimates, rules: Rules) -> set[str]:
    """The skills in which a habit is named or suspected. A habit that these rules leave no room for is passed over."""
    doubted = (mistake for mistake in mistakes_under(rules) if estimates.belief(mistake.id).doubted)
    return {skill for mistake in doubted for skill in mistake.skills}
