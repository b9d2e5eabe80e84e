"""Bar charts of answers by day. These are the coordinates; `templates/parts/chart.html` draws them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from django.utils.translation import gettext

from quizzes.tutor.stats import Totals

LEFT, RIGHT, TOP, BOTTOM = 40, 350, 10, 110  # the plot, within a 360 by 132 picture
FEWEST_DAYS, MOST_DAYS = 7, 60


class PlottedDay(NamedTuple):
    day: date
    label: str
    x: int
    y: int


@dataclass(frozen=True)
class Chart:
    title: str
    points: list[PlottedDay]
    ticks: list[tuple[int, str]]  # the height and label of each grid line
    first: date
    last: date
    bar_width: int


def speed_chart(days: Mapping[str, Totals], today: date) -> Chart:
    return _chart(gettext("Seconds an answer"), {day: totals.seconds for day, totals in days.items()}, today)


def activity_chart(days: Mapping[str, Totals], today: date) -> Chart:
    return _chart(gettext("Answers a day"), {day: totals.answers for day, totals in days.items()}, today)


def _chart(title: str, days: Mapping[str, float | None], today: date) -> Chart:
    latest = (today + timedelta(days=1)).isoformat()  # a later day came from a wrong clock
    figures = {date.fromisoformat(day): figure for day, figure in sorted(days.items()) if day <= latest}
    last = max([today, *figures])
    values = {day: value for day, value in figures.items() if value is not None and (last - day).days < MOST_DAYS}
    first = min([last - timedelta(days=FEWEST_DAYS - 1), *values])
    step = (RIGHT - LEFT) / ((last - first).days + 1)
    top = _round_up(max(values.values(), default=1))

    def height(value: float) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * value / top)

    points = [
        PlottedDay(day, f"{round(value, 1):g}", round(LEFT + step * ((day - first).days + 0.5)), height(value))
        for day, value in values.items()
    ]
    ticks = [(height(value), f"{value:g}") for value in (0, top / 2, top)]
    return Chart(title, points, ticks, first, last, max(2, min(24, round(step * 0.7))))


def _round_up(value: float) -> float:
    """The next round number whose half is whole."""
    power = 10 ** math.floor(math.log10(max(value, 1)))
    return float(next(step * power for step in (2, 4, 6, 8, 10) if step * power >= value))
