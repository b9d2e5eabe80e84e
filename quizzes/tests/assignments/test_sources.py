from random import Random

import pytest
from django.http import QueryDict
from django.utils import timezone

from quizzes.assignments import sources
from quizzes.assignments.sources import Source
from quizzes.forms.assignments.sources import SourceForm
from quizzes.mahjong.rules import RULE_SETS
from quizzes.puzzles.mistakes import MISTAKES, mistakes_under
from quizzes.puzzles.skills import SKILLS
from quizzes.tests.school import OTHER_HAND, Room
from quizzes.tutor.estimates import Estimates
from quizzes.tutor.observing import observe

ONLINE = RULE_SETS["online"]


def form_for(room, query):
    return SourceForm(QueryDict(query), classroom=room.classroom, teacher=room.teacher.user)


@pytest.mark.parametrize("name", RULE_SETS)
def test_a_puzzle_built_around_a_mistake_catches_it(name):
    rules = RULE_SETS[name]
    dealt = {mistake: sources.around(mistake, rules, Random(1)) for mistake in MISTAKES}
    assert [made.id for made in mistakes_under(rules) if made.id not in dealt[made.id].predictions] == []


def test_skills_and_mistakes_take_turns_and_a_seed_deals_the_same():
    source = Source(["winds", "next-tile"], ["red-missed"])
    dealt = source.deal(30, ONLINE, 7)
    assert [puzzle.skill for puzzle in dealt[:6]] == ["winds", "next-tile", "red-fives"] * 2
    assert all(dealt.count(puzzle) == 1 for puzzle in dealt)
    assert source.deal(30, ONLINE, 7) == dealt
    assert source.deal(30, ONLINE, 8) != dealt


def test_a_set_gives_its_own_hands_and_then_fresh_ones_like_them(room):
    room.save_hand(note="Red!")
    hand_set = room.save_hand(OTHER_HAND)
    form = form_for(room, f"hand_set={hand_set.pk}")
    assert form.is_valid()
    source = form.cleaned_data["source"]
    dealt = source.deal(4, ONLINE, 1)
    assert dealt[:2] == [hand.puzzle for hand in hand_set.hands.all()]
    assert dealt[2] != dealt[0]
    assert dealt[2].skill == dealt[0].skill
    assert (source.size, source.note(0), source.note(2)) == (2, "Red!", "")


def test_the_form_takes_one_source_and_only_the_teachers_own_sets(room):
    own, others = room.save_hand(), Room("other").save_hand()
    good = ["skills=winds", "mistakes=no-wrap", "skills=winds&mistakes=no-wrap"]
    bad = ["", "weak_spots=1", "mistakes=none", f"hand_set={others.pk}", f"skills=winds&hand_set={own.pk}"]
    assert [query for query in good + bad if form_for(room, query).is_valid()] == good


def test_a_weak_spot_and_a_like_hand_keep_the_form_that_showed():
    rng, estimates = Random(1), Estimates()
    for number in range(6):
        missed = sources.around("no-wrap:north", ONLINE, rng)
        observe(estimates, missed, missed.predictions["no-wrap"], number=number, named=False, at=timezone.now())
    assert "no-wrap:north" in sources.weak_spots_of(estimates).mistakes
    assert all("north" in sources.like(missed, rng, "no-wrap").variants("no-wrap") for _ in range(5))


@pytest.mark.parametrize("skill", SKILLS)
def test_every_skill_can_be_dealt_again(skill):
    for puzzle in Source([skill]).deal(3, ONLINE, 1):
        fresh = sources.like(puzzle, Random(1))
        assert (fresh.skill, fresh == puzzle) == (skill, False)
