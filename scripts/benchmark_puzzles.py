"""Times the puzzles and the tutor in CPU time, and measures how guessable each drill is. Exits with 1 past a limit."""

import argparse
import json
import sys
from collections import Counter
from datetime import UTC, datetime
from random import Random
from statistics import quantiles
from time import process_time

from quizzes.mahjong.rules import Rules, read_rules
from quizzes.puzzles.mistakes import mistakes_under
from quizzes.puzzles.skills import MIXED, SKILLS
from quizzes.tutor.estimates import Estimates
from quizzes.tutor.observing import observe
from quizzes.tutor.tutor import choose, deal
from scripts.simulation.learners import SimulatedLearner

DEAL_BUDGET, TUTOR_BUDGET = 2.0, 3.0  # milliseconds at the median


def milliseconds(times: list[float]) -> tuple[float, float]:
    """The median and the 99th percentile."""
    cuts = quantiles(times, n=100)
    return 1000 * cuts[49], 1000 * cuts[98]


def drill(skill: str, rules: Rules, puzzles: int, rng: Random) -> bool:
    times = []
    answers: Counter[str] = Counter()
    shown: Counter[str] = Counter()
    for _ in range(puzzles):
        start = process_time()
        puzzle = deal(skill, rules, rng)
        times.append(process_time() - start)
        answers[puzzle.answer] += 1
        shown.update(list(puzzle.predictions))
    median, slow = milliseconds(times)
    commonest = max(answers.values()) / puzzles
    own = [] if skill == MIXED else mistakes_under(SKILLS[skill].rules_for(rules))
    shares = [shown[mistake.id] / puzzles for mistake in own if skill in mistake.skills]
    rarest = f"{min(shares):.0%}" if shares else ""
    print(f"{skill:14}{median:8.2f}{slow:8.2f}{commonest:11.1%}{answers['0'] / puzzles:7.0%}{rarest:>16}")
    most = 0.3 if skill == MIXED else 0.6 if len(puzzle.choices) == 2 else 0.4
    return median < DEAL_BUDGET and commonest <= most and min(shares, default=1) >= 0.25


def history(skill: str | None, rules: Rules, puzzles: int, rng: Random) -> bool:
    """One request's work (load, choose, observe, store), early and late in a long history."""
    learner = SimulatedLearner(rng, [mistake.id for mistake in rng.sample(mistakes_under(rules), 2)])
    now, stored, times = datetime.now(UTC), "{}", []
    for number in range(1, puzzles + 1):
        start = process_time()
        estimates = Estimates.load(json.loads(stored))
        puzzle = choose(estimates, skill, rules, rng, now).puzzle
        chosen = process_time()
        answer = learner.answer(puzzle)
        answered = process_time()
        observe(estimates, puzzle, answer, number=number, named=False, at=now)
        stored = json.dumps(estimates.stored(), separators=(",", ":"))
        times.append(process_time() - answered + chosen - start)
    (early, _), (late, slow) = milliseconds(times[:200]), milliseconds(times[-puzzles // 2 :])
    print(f"{skill or 'path':14}{early:10.2f}{late:10.2f}{slow:10.2f}{len(stored):8}")
    return max(early, late) < TUTOR_BUDGET


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--puzzles", type=int, default=4000, help="for each row")
    parser.add_argument("--rules", type=read_rules, default="online")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng = Random(options.seed)

    print(f"{'Dealing':14}{'p50 ms':>8}{'p99 ms':>8}{'commonest':>11}{'zero':>7}{'rarest mistake':>16}")
    met = [drill(skill, options.rules, options.puzzles, rng) for skill in (*SKILLS, MIXED)]
    print(f"\n{'Tutor':14}{'early p50':>10}{'late p50':>10}{'late p99':>10}{'bytes':>8}")
    met += [history(skill, options.rules, options.puzzles, rng) for skill in (MIXED, None)]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
