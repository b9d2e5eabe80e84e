"""One lesson for each skill."""

from . import counting, further, points, reading

LESSONS = reading.LESSONS | counting.LESSONS | further.LESSONS | points.LESSONS
