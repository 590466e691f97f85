"""The fuzzy rule that moves a maze's rating.

Each difficulty is a triangular fuzzy set that overlaps its neighbours, and a maze is a point among
them. A student who needs more work than their level suggests moves the point up a little, and one
who needs less moves it down. A change is suggested only when many agree.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from msgspec import Struct

from predictor.levels.scores import (
    AVERAGE,
    FEWEST_RESULTS,
    HISTORY,
    POINTS_PER_EFFORT,
    Result,
    Yardstick,
)

FEWEST_VOTES = 15

_DIFFICULTIES = range(1, 6)
_START_WEIGHT = 2
"""In students."""
_MEMORY = 100
"""In students. The step never gets smaller than one in this many."""
_FULL_SURPRISE = 3.0
"""In levels. No student pushes harder than this."""
_BORDER = 0.5
_DOUBT = 2.8
"""How far beyond the border the point must be, times the root of the number of students."""


class Vote(NamedTuple):
    felt: float
    """The difficulty at which a student of this level usually needs this much work."""
    result: Result


class Drift(Struct, frozen=True):
    start: float
    point: float
    votes: int

    def membership(self, difficulty: int) -> float:
        return max(0, 1 - abs(min(max(self.point, 1), 5) - difficulty))

    def suggestion(self, rated: int, offered: Iterable[int] = _DIFFICULTIES) -> int | None:
        if self.votes < FEWEST_VOTES:
            return None
        if abs(self.point - rated) < _BORDER + _DOUBT / math.sqrt(self.votes):
            return None
        nearest = min(offered, key=lambda difficulty: abs(self.point - difficulty), default=rated)
        return None if nearest == rated else nearest


def votes_by_maze(yardstick: Yardstick, students: Iterable[Sequence[Result]]) -> dict[str, list[Vote]]:
    """A student's level here comes from their five nearest passes, never from the maze itself."""
    votes = defaultdict(list)
    for results in students:
        passes = [(n, each, yardstick.score(each)) for n, each in enumerate(results) if each.passed]
        for number, result in enumerate(results):
            if not result.rated or result.stage not in yardstick.stages:
                continue
            others = [(abs(n - number), score) for n, each, score in passes if each.maze != result.maze]
            if len(others) >= FEWEST_RESULTS:
                others.sort(key=lambda other: other[0])
                level = fmean(score for _, score in others[:HISTORY])
                effort = result.effort + (level - AVERAGE) / POINTS_PER_EFFORT
                excess = effort - yardstick.at_rating(result.stage, result.rated)
                felt = result.rated + excess / yardstick.step
                # Without a pass, all that is known is that the maze is at least this hard.
                if result.passed or felt > result.rated:
                    votes[result.maze].append(Vote(felt, result))
    return dict(votes)


def drift(start: float, votes: Sequence[Vote]) -> Drift:
    point = start
    for count, (felt, result) in enumerate(votes, start=1):
        surprise = min(max(felt - point, -_FULL_SURPRISE if result.passed else 0), _FULL_SURPRISE)
        point += surprise / min(_START_WEIGHT + count, _MEMORY)
    return Drift(start, point, len(votes))
