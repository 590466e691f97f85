"""Badges for learning, derived from a student's attempts. They are worth no points."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import pairwise

from grading.course import Ladder
from grading.ladder import Work
from grading.rules import FULL_MARK

_DARING_DIFFICULTY = 4


class Achievement(StrEnum):
    FIRST_STEPS = "first_steps"
    CLEAN_RUN = "clean_run"
    COMEBACK = "comeback"
    POLISH = "polish"
    FEWER_RULES = "fewer_rules"
    DARING = "daring"


def achievements(ladder: Ladder, works: Iterable[Work]) -> set[Achievement]:
    return {achievement for work in works for achievement in _earned_on(ladder, work)}


def _earned_on(ladder: Ladder, work: Work) -> Iterator[Achievement]:
    marks = [attempt.mark for attempt in work.attempts if attempt.mark is not None]
    passed = [mark for mark in marks if ladder.passes(mark)]
    if not passed:
        return
    yield Achievement.FIRST_STEPS
    if FULL_MARK in passed:
        yield Achievement.CLEAN_RUN
        if passed[0] < FULL_MARK:
            yield Achievement.POLISH
    if any(mark < FULL_MARK // 2 for mark in marks[: marks.index(passed[0])]):
        yield Achievement.COMEBACK
    sizes = [each.clauses for each in work.attempts if each.mark == FULL_MARK and each.clauses]
    if any(later < earlier for earlier, later in pairwise(sizes)):
        yield Achievement.FEWER_RULES
    if work.difficulty >= _DARING_DIFFICULTY:
        yield Achievement.DARING
