"""The fuzzy rule that moves a maze's rating.

Each difficulty is a triangular fuzzy set that overlaps its neighbours, and a maze is a point among
them. A student who needs more work than their level suggests moves the point up a little, and one
who needs less moves it down. A change is suggested only when many agree.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from statistics import fmean, median, median_low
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
_FELT = range(7)
_START_WEIGHT = 2
"""In students. Each later one takes a smaller step, so that all count alike."""
_FULL_SURPRISE = 3.0
"""In levels. No student pushes harder than this."""
_TRAIL_STEPS = 60
_BORDER = 0.5
_DOUBT = 3.4
"""How far beyond the border the point must be, times the root of the number of students."""
_LEAST_ERROR = 0.8
"""However many agree, since the yardstick has errors of its own."""
_SHARED_MEMBERSHIP = 0.4


class Vote(NamedTuple):
    felt: float
    """The difficulty at which a student of this level usually needs this much work."""
    result: Result


class Evidence(Struct, frozen=True):
    trail: list[float]
    """The point, from its start to now, after evenly spaced votes."""
    votes: int
    felt: list[int]
    """How many votes are nearest to each difficulty, from 0 to 6, which are off the scale."""
    passed: int
    minutes: float | None
    attempts: int | None
    """These two are the medians of those who passed."""

    @property
    def point(self) -> float:
        return self.trail[-1]

    @property
    def level(self) -> float:
        """The point, which may drift past either end, on the scale."""
        return min(max(self.point, _DIFFICULTIES[0]), _DIFFICULTIES[-1])

    def suggestion(self, rated: int, offered: Iterable[int] = _DIFFICULTIES) -> int | None:
        if self.votes < FEWEST_VOTES:
            return None
        if abs(self.point - rated) < max(_BORDER + _DOUBT / math.sqrt(self.votes), _LEAST_ERROR):
            return None
        nearest = _nearest(self.point, [rated, *offered])
        return None if nearest == rated else nearest

    def placing(self, rated: int, offered: Collection[int]) -> tuple[int, ...]:
        """The suggestion, if any, and then its neighbour if the point is near their border."""
        if not (best := self.suggestion(rated, offered)):
            return ()
        shared = (each for each in offered if 1 - abs(self.level - each) >= _SHARED_MEMBERSHIP)
        return best, *(each for each in shared if each != best)


def votes_by_maze(
    yardstick: Yardstick, students: Iterable[Sequence[Result]]
) -> dict[str, list[Vote]]:
    votes = defaultdict(list)
    for results in students:
        for vote in _votes(yardstick, results):
            votes[vote.result.maze].append(vote)
    return dict(votes)


def _votes(yardstick: Yardstick, results: Sequence[Result]) -> Iterator[Vote]:
    """A student's level here is the mean score of their five nearest passes on other mazes."""
    passes = [
        (n, each.maze, yardstick.score(each)) for n, each in enumerate(results) if each.passed
    ]
    for number, result in enumerate(results):
        if not result.rated or result.stage not in yardstick.stages:
            continue
        nearest = sorted(passes, key=lambda other: abs(other[0] - number))
        scores = [score for _, maze, score in nearest if maze != result.maze][:HISTORY]
        if len(scores) < FEWEST_RESULTS:
            continue
        average_effort = result.effort + (fmean(scores) - AVERAGE) / POINTS_PER_EFFORT
        excess = average_effort - yardstick.at_rating(result.stage, result.rated)
        # Without a pass, all that is known is that the maze is at least this hard.
        if result.passed or excess > 0:
            yield Vote(result.rated + excess / yardstick.step, result)


def weigh(start: float, votes: Sequence[Vote]) -> Evidence:
    trail = [start]
    for count, (felt, result) in enumerate(votes, start=1):
        least = -_FULL_SURPRISE if result.passed else 0
        surprise = min(max(felt - trail[-1], least), _FULL_SURPRISE)
        trail.append(trail[-1] + surprise / (_START_WEIGHT + count))
    sets = Counter(_nearest(vote.felt, _FELT) for vote in votes)
    passes = [vote.result for vote in votes if vote.result.passed]
    return Evidence(
        trail=[round(trail[n * len(votes) // _TRAIL_STEPS], 2) for n in range(_TRAIL_STEPS + 1)],
        votes=len(votes),
        felt=[sets[difficulty] for difficulty in _FELT],
        passed=len(passes),
        minutes=median(each.minutes for each in passes) if passes else None,
        attempts=median_low(each.attempts for each in passes) if passes else None,
    )


def _nearest(point: float, difficulties: Iterable[int]) -> int:
    """The one whose set the point belongs to most."""
    return min(difficulties, key=lambda difficulty: abs(point - difficulty))
