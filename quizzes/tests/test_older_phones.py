"""Holds every style sheet and script to Safari 15.0. The versions are from MDN's compatibility data, 8.1.9.

What an older browser can ignore without harm, such as `accent-color`, is not listed. Anything goes inside @supports.
"""

import re
from pathlib import Path

import pytest

STATIC = Path(__file__).resolve().parents[2] / "static"

NEVER = {
    "a range media query (16.4)": r"@media[^{]*[<>][^{]*",
    "@container (16), @layer (15.4), @property (16.4), @scope (17.4)": r"@(container|layer|property|scope)\b",
    "nesting (16.5)": r"&|[;{]\s*[\w-]+\s*:[^;{}]*;[^;{}]*\{",
}
# A browser drops the whole rule, so these may share one only with each other.
NEWER_SELECTORS = r":(has|focus-visible|modal|user-invalid|user-valid|popover-open|dir|open|:backdrop)\b"
# A browser drops the declaration, so an older value of the same property must come before it.
NEWER_VALUES = {
    "container units (16)": r"\dcq(w|h|i|b|min|max)\b",
    "new viewport units (15.4)": r"\d([dsl]v(w|h|min|max)|v[ib])\b",
    "line-height units (16.4)": r"\dr?lh\b",
    "new colours (15.4 to 17.5)": r"\b(color-mix|oklch|oklab|light-dark)\(|\(from ",
    "new arithmetic (15.4 or later)": r"\b(round|mod|rem|abs|sign|sin|cos|tan|pow|sqrt)\(",
    "alternative text (17.4)": r'^content:.*""\s*/',
    "subgrid (16)": r"\bsubgrid\b",
    "overflow: clip (16)": r"^overflow[\w-]*:.*\bclip\b",
    "overflow-wrap: anywhere (15.4)": r"^overflow-wrap:.*anywhere",
    "safe alignment (17.6)": r"^(align|justify|place)-[\w-]+:\s*safe\b",
}
PREFIXED = {"appearance", "backdrop-filter", "hyphens", "mask", "mask-image", "print-color-adjust", "user-select"}
NEWER_SCRIPT = (
    r"\.(at|findLast|findLastIndex|toSorted|toReversed|toSpliced|requestSubmit|showModal|checkVisibility)\("
    r"|\b(structuredClone|Object\.hasOwn|Object\.groupBy|AbortSignal\.timeout|requestIdleCallback|randomUUID)\b"
    r"|\(\?<[=!]|:has\(|:focus-visible"
)


def faults(css):
    css = re.sub(r'/\*.*?\*/|("[^"]*")', lambda found: '""' if found[1] else "", css, flags=re.DOTALL)
    css = re.sub(r"@supports(?! not)[^{]*\{([^{}]*\{[^{}]*\})*\s*\}", "", css)
    css = re.sub(r"@page[^{]*\{([^{}]*\{[^{}]*\})*[^{}]*\}", "", css)
    found = [f"{name}: {use[0]}" for name, pattern in NEVER.items() for use in re.finditer(pattern, css)]
    for selectors, block in re.findall(r"([^{}]+)\{([^{}]*)\}", css):
        found += [f"{selectors.strip()}: {fault}" for fault in faults_of_a_rule(selectors, block)]
    return found


def faults_of_a_rule(selectors, block):
    while (flatter := re.sub(r"\(([^()]*)\)", lambda inner: f"[{inner[1].replace(',', ' ')}]", selectors)) != selectors:
        selectors = flatter
    if len({bool(re.search(NEWER_SELECTORS, selector)) for selector in selectors.split(",")}) > 1:
        yield "a newer selector shares its rule"
    before = set()
    for declaration in filter(None, map(str.strip, block.split(";"))):
        name = declaration.partition(":")[0].strip()
        # With var() in it, a value is taken on trust and found wrong only later, when the fallback is already lost.
        has_fallback = name in before and not name.startswith("--") and "var(" not in declaration
        yield from (what for what, use in NEWER_VALUES.items() if re.search(use, declaration) and not has_fallback)
        if name in PREFIXED and f"-webkit-{name}" not in block:
            yield f"{name} needs -webkit-{name}"
        before.add(name)


@pytest.mark.parametrize("path", sorted(STATIC.glob("css/*.css")), ids=lambda path: path.name)
def test_a_style_sheet_works_in_safari_15(path):
    assert faults(path.read_text()) == []


@pytest.mark.parametrize("path", sorted(STATIC.glob("js/*.js")), ids=lambda path: path.name)
def test_a_script_works_in_safari_15(path):
    assert [use[0] for use in re.finditer(NEWER_SCRIPT, path.read_text())] == []


@pytest.mark.parametrize(
    ("newer", "mended"),
    [
        ("@media (width < 40rem) { a { top: 0 } }", "@media (max-width: 40rem) { a { top: 0 } }"),
        ("a { width: 5cqw }", "@supports (width: 1cqw) { a { width: 5cqw } }"),
        ('a::after { content: "→" / "" }', 'a::after { content: "→"; content: "→" / "" }'),
        ("a { height: 9vh; height: calc(9dvh - var(--top)) }", "a { height: 9vh; height: 9dvh }"),
        ("a, b:has(i, u) { top: 0 }", "a { top: 0 } b:has(i, u) { top: 0 }"),
        ("a { top: 0; b { top: 0 } }", "a { top: 0; } a b { top: 0 }"),
        ("a { appearance: none }", "a { -webkit-appearance: none; appearance: none }"),
    ],
)
def test_the_check_finds_a_newer_feature_and_accepts_its_fallback(newer, mended):
    assert (len(faults(newer)), faults(mended)) == (1, [])
