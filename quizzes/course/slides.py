"""A lesson as slides: a point to each, and two steps where its picture has an answer to hold back."""

from typing import NamedTuple

from .figures import Figure, LoopSteps, Worked
from .lesson import Lesson, Point


class SlideStep(NamedTuple):
    slide: int  # from 1
    point: Point
    figure: Figure | None
    asks: bool = False  # the next step reveals the answer


def steps_of(lesson: Lesson) -> list[SlideStep]:
    steps = []
    for slide, point in enumerate(lesson.points, start=1):
        if isinstance(point.figure, Worked | LoopSteps):
            steps.append(SlideStep(slide, point, point.figure.asked, asks=True))
        steps.append(SlideStep(slide, point, point.figure))
    return steps
