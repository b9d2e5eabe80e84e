"""Nothing is used before it is taught."""

import re
from html import unescape
from random import Random

import pytest
from django.utils import translation
from django.utils.html import strip_tags

from quizzes.course.lessons import LESSONS
from quizzes.display.kinds import display
from quizzes.display.terms import with_glossary
from quizzes.mahjong.rules import DEFAULT_RULES
from quizzes.puzzles.mistakes import MISTAKES
from quizzes.puzzles.skills import SKILLS
from quizzes.tutor.tutor import deal
from quizzes.words.glossary import TERMS, uses
from quizzes.words.mistakes import MISTAKE_WORDS
from quizzes.words.skills import SKILL_WORDS

ORDER = list(SKILLS)
BY_NAME = {term.english: term for term in TERMS}
FOR_BEGINNERS = [
    *("han", "run", "set", "chi", "pon", "closed hand", "riichi", "ron", "self-draw", "wait", "seat wind"),
    *("round wind", "tanyao", "pinfu", "furiten", "ippatsu", "fu", "limit", "mangan", "yakuman"),
]


def visible(markup):
    """The text, without the meanings that are folded into it."""
    return unescape(strip_tags(re.sub(r'<span class="meaning">.*?</label>', "", str(markup)).replace("<", " <")))


def found(text):
    return [term.english for _use, term in uses(text)]


def too_early(texts, skill):
    used = {(term, use.string) for text in map(visible, texts) for use, term in ((u, t.english) for u, t in uses(text))}
    return sorted((term, text) for term, text in used if ORDER.index(BY_NAME[term].skill) > ORDER.index(skill))


def lesson_texts(skill):
    lesson = LESSONS[skill]
    yield from (SKILL_WORDS[skill].name, SKILL_WORDS[skill].summary, lesson.intro, lesson.intro_figure())
    for point in lesson.points:
        yield from (point.title, point.text, point.figure() if point.figure else "")
    for mistake in MISTAKES.values():
        if skill in mistake.skills:
            yield from (MISTAKE_WORDS[mistake.id].name, MISTAKE_WORDS[mistake.id].rule)


@pytest.mark.parametrize("skill", SKILLS)
def test_no_lesson_uses_a_term_of_a_later_one(skill):
    assert too_early(lesson_texts(skill), skill) == []


@pytest.mark.parametrize("skill", SKILLS)
def test_no_question_uses_a_term_of_a_later_lesson(skill):
    rng, texts = Random(skill), []
    for _ in range(25):
        shown = display(deal(skill, DEFAULT_RULES, rng))
        texts += [shown.scene(), shown.question, shown.pad(), shown.summary()]
    assert too_early(texts, skill) == []


def test_no_meaning_leans_on_a_term_of_a_later_lesson():
    assert [fault for term in TERMS for fault in too_early([term.meaning], term.skill)] == []


def test_a_term_used_too_early_is_noticed():
    assert too_early(["A win by <b>ron</b>."], "melds") == [("ron", "A win by  ron .")]
    assert too_early(["A win by ron."], "ura-dora") == []


@pytest.mark.parametrize("name", FOR_BEGINNERS)
def test_a_beginners_term_is_in_the_text_of_its_lesson_beside_a_picture(name):
    first = next(point for point in LESSONS[BY_NAME[name].skill].points if name in found(str(point.text)))
    assert first.figure


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("Runs, a set and the pair", ["run", "set", "pair"]),
        ("A closed kan, or any kan", ["closed kan", "kan"]),
        ("A North set aside, under this rule set", []),
        ("The hand is wrong: a chip, a pond, fun", []),
        ("A straight, straight after", ["straight"]),
    ],
)
def test_only_whole_words_in_their_mahjong_sense_are_terms(text, terms):
    assert found(text) == terms


@pytest.mark.parametrize(
    ("language", "text"), [("ja", "暗槓と役満の翻訳"), ("zh-hans", "暗杠符合役满"), ("zh-hant", "暗槓符合役滿")]
)
def test_terms_are_found_in_text_without_spaces(language, text):
    with translation.override(language):
        assert found(text) == ["closed kan", "yakuman"]


def test_a_term_opens_once_in_a_text_and_the_text_reads_the_same():
    marked = with_glossary("Pon, chi or pon")
    assert re.findall('data-term="(.*?)"', marked) == ["pon", "chi"]
    assert visible(marked).replace(" ", "") == "Pon,chiorpon"
    assert "data-tile" not in marked


def test_text_stays_text():
    assert with_glossary("<b>&</b>") == "&lt;b&gt;&amp;&lt;/b&gt;"
    assert with_glossary("<i> han").startswith('&lt;i&gt; <label class="term" data-term="han"')
