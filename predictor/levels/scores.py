"""From the work that a maze took to a score that allows for the maze."""

import math
from collections.abc import Iterable, Sequence
from statistics import fmean

from msgspec import Struct

HISTORY = 5
FEWEST_RESULTS = 3
AVERAGE = 50.0
POINTS_PER_EFFORT = 25.0
"""So half the usual work scores 67, and twice the usual work 33."""

_MIDDLE = 3
_MINUTES_PER_ATTEMPT = 5
_LEAST_SHARE = 0.75


class Result(Struct, frozen=True, gc=False):
    """One student on one maze, up to the first pass or else up to now."""

    maze: str
    stage: int
    rated: int
    """The maze's difficulty today, or 0 for a tutorial."""
    attempts: int
    minutes: float
    mark: float
    """From 0 to 1."""
    passed: bool

    @property
    def effort(self) -> float:
        """The logarithm of the work that the full mark takes. Without a pass, a lower bound."""
        work = self.minutes + _MINUTES_PER_ATTEMPT * self.attempts
        return math.log(work / max(self.mark, _LEAST_SHARE))


class Yardstick(Struct, frozen=True):
    """The effort that an average student of one class needs."""

    stages: dict[int, float]
    """At difficulty 3."""
    step: float
    """What a level of difficulty adds."""
    bend: float
    """What its square adds, since the levels need not be evenly spaced."""
    mazes: dict[str, float]
    """For each maze that has been passed, between what its rating and its students say."""

    def at_rating(self, stage: int, rated: float) -> float:
        levels = offset(stage, rated)
        return self.stages[stage] + self.step * levels + self.bend * levels**2

    def score(self, result: Result) -> float:
        usual = self.mazes.get(result.maze) or self.at_rating(result.stage, result.rated)
        return min(max(AVERAGE + POINTS_PER_EFFORT * (usual - result.effort), 0), 100)

    def scores(self, results: Iterable[Result]) -> list[float]:
        """Of one student, oldest first. A maze not yet passed counts once it is going badly."""
        scores: list[float] = []
        for result in results:
            if result.stage in self.stages:
                score = self.score(result)
                if result.passed or score < fmean(scores[-HISTORY:] or [AVERAGE]):
                    scores.append(score)
        return scores


def offset(stage: int, rated: float) -> float:
    """In levels from the middle difficulty. Tutorials have none."""
    return rated - _MIDDLE if stage else 0


def history(scores: Sequence[float]) -> list[float] | None:
    """The last five, with their mean standing for any that are missing."""
    last = list(scores[-HISTORY:])
    return last + [fmean(last)] * (HISTORY - len(last)) if len(last) >= FEWEST_RESULTS else None
