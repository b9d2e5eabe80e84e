"""Chooses a learner's next puzzle on the path, where the site also chooses the skill."""

from random import Random

from quizzes.mahjong.rules import Rules
from quizzes.puzzles.mistake import aim
from quizzes.puzzles.mistakes import MISTAKES, mistakes_under
from quizzes.puzzles.puzzle import Puzzle
from quizzes.puzzles.skills import SKILLS, counting_skills

from .choosing import AIMS, COURSE_ORDER, MOST_AIMS, Chooser, skills_to_test
from .estimates import Estimates
from .syllabus import LONG_ENOUGH, LONGEST_RUN, Syllabus

_BREATHER_EVERY = 4  # puzzles, of which one may be an easier one
_STRUGGLING = 850  # in thousandths, the recent success under which it is
_STEADY = 900  # under this, a new skill waits while the weakest is practised
_READY = 940  # and under this, while those that are practised are confirmed
_SKILLS_BEHIND = 2  # a skill is confirmed once this many lie between it and the one being learnt

# How often each thing is done, where it can be.
_GO_ON_BESIDE = 0.6
_CONFIRM, _CONFIRM_BEFORE_OTHER_KINDS = 0.25, 0.9
_KEEP_UP_ONE_SKILL = 0.3


class PathChooser(Chooser):
    """It shows nothing that it has not introduced."""

    def __init__(self, estimates: Estimates, rules: Rules, rng: Random) -> None:
        self.syllabus = Syllabus(estimates, rules)
        super().__init__(estimates, rules, rng, self.syllabus.held_back)

    def choose(self, today: int) -> Puzzle:
        puzzle = self._most_needed(today)
        if self.estimates.path == [puzzle.skill] * LONGEST_RUN:
            return self._other_than(puzzle.skill)
        return puzzle

    def _most_needed(self, today: int) -> Puzzle:
        syllabus = self.syllabus
        if not self.estimates.answers:
            return self._make(counting_skills(self.rules)[0], (mistakes_under(self.rules)[0].id,))
        if self.estimates.proofs and syllabus.ahead:
            return self._learn(syllabus.ahead[0])
        return (
            self._easier()
            or self._after_miss()
            or self._review(today)
            or self._follow_up(syllabus.counting, company=0)
            or self._hurry()
            or self._consolidate()
            or self._advance()
            or self._keep_up()
        )

    def proof(self, skill: str) -> Puzzle:
        """Around the skill's own mistakes, and where there is room, the least known of the earlier ones."""
        self.held_back = frozenset(
            later for later in self.held_back if COURSE_ORDER.index(later) > COURSE_ORDER.index(skill)
        )
        if not SKILLS[skill].counting or not SKILLS[skill].allowed(self.rules):
            return self._make(skill)
        counting = counting_skills(self.rules)
        homes = skills_to_test(self.rules, counting[: counting.index(skill) + 1])
        own = [self._target(mistake, skill) for mistake in homes if skill in MISTAKES[mistake].skills_under(self.rules)]
        own.sort(key=lambda target: (self.estimates.belief(target.mistake).tested, self.rng.random()))
        earlier = self._least_known({mistake: home for mistake, home in homes.items() if home != skill}, AIMS)
        return self._around([*own, *earlier][:MOST_AIMS], skill)

    def _learn(self, skill: str) -> Puzzle:
        return self._make(skill, self.syllabus.untested(skill) if self.syllabus.hurrying else ())

    def _confirm(self, skills: list[str]) -> Puzzle:
        """A puzzle that can bring one of these practised skills to mastery."""
        skill = self.rng.choice(skills)
        can_aim = SKILLS[skill].counting and not self.syllabus.core_to_come
        left = self.estimates.cases_left(skill, self.rules) if can_aim else []
        return self._make(skill, tuple(self.rng.sample(left, min(len(left), AIMS))))

    def _other_than(self, skill: str) -> Puzzle:
        """A change after a long run: the best known of the other skills met, or else the next to be introduced."""
        others = [other for other in self.syllabus.met if other != skill]
        best = max(others, key=lambda other: self.estimates.standing(other).score, default="")
        return self._learn(best or self.syllabus.skills[len(self.syllabus.met)])

    def _hurry(self) -> Puzzle | None:
        return self._learn(self.syllabus.ahead[0]) if self.syllabus.hurrying else None

    def _easier(self) -> Puzzle | None:
        """After a run of misses, a puzzle from a skill that is going well."""
        estimates = self.estimates
        if estimates.success >= _STRUGGLING or (estimates.turns + 1) % _BREATHER_EVERY:
            return None
        known = [skill for skill in self.syllabus.met if estimates.standing(skill).known]
        if not known:
            return None
        return self._make(max(known, key=lambda skill: estimates.standing(skill).score * self.rng.random()))

    def _after_miss(self) -> Puzzle | None:
        """A miss comes back as a fresh puzzle of the same kind, with at least one other in between."""
        for miss in self.estimates.misses:
            is_habit = self.estimates.belief(miss.mistake).named  # which comes back by itself, after a rest
            if miss.skill in self.syllabus.met and self.estimates.answers > miss.answers and not is_habit:
                return self._make(miss.skill, (aim(miss.mistake, miss.variant),) if miss.mistake else ())
        return None

    def _review(self, today: int) -> Puzzle | None:
        due = self.syllabus.most_overdue(today)
        return self._make(due) if due else None

    def _consolidate(self) -> Puzzle | None:
        """A new skill waits out a hard spell, which goes to those before it. At the end, all are confirmed."""
        syllabus, estimates = self.syllabus, self.estimates
        if syllabus.ahead and (syllabus.ahead[0] in syllabus.met or estimates.success >= _READY):
            return None
        if unconfirmed := syllabus.unconfirmed(syllabus.met):
            return self._confirm(unconfirmed)
        if syllabus.ahead and syllabus.met and estimates.success < _STEADY:
            return self._make(min(syllabus.met, key=lambda skill: estimates.standing(skill).score))
        return None

    def _advance(self) -> Puzzle | None:
        """The first skill not yet practised. One that the learner has left behind is confirmed on the way."""
        syllabus, standing = self.syllabus, self.estimates.standing
        if not (ahead := syllabus.ahead):
            return None
        fresh = [skill for skill in ahead if standing(skill).answers < LONG_ENOUGH or skill not in syllabus.met]
        front = fresh[0] if fresh and self.rng.random() < _GO_ON_BESIDE else ahead[0]
        unconfirmed = syllabus.unconfirmed(syllabus.skills[: max(0, syllabus.skills.index(front) - _SKILLS_BEHIND)])
        if unconfirmed and self.rng.random() < (_CONFIRM if SKILLS[front].counting else _CONFIRM_BEFORE_OTHER_KINDS):
            return self._confirm(unconfirmed)
        return self._learn(front)

    def _keep_up(self) -> Puzzle:
        """With everything mastered: mostly hands that mix several skills."""
        if self.rng.random() < _KEEP_UP_ONE_SKILL:
            return self._make(self.rng.choice(self.syllabus.met))
        return self._survey(self.syllabus.counting)
