"""Difficulty as a curve over effort, for a learning algorithm or for a student."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from predictor.measurements import Attempt

Floats = NDArray[np.float64]

_MIDPOINTS = (np.arange(1000) + 0.5) / 1000


@dataclass(frozen=True)
class Curve:
    """The best score reached with each effort. Both run from 0 to 1."""

    efforts: tuple[float, ...]
    scores: tuple[float, ...]
    """Each holds from its effort until the next. The first effort is 0."""

    @classmethod
    def from_history(
        cls, history: Iterable[tuple[float, float]], total_effort: float, top_score: float = 1.0
    ) -> Self:
        """From (effort, score) pairs in any order and units, such as a student's minutes and marks.

        What came after `total_effort` is left out.
        """
        if total_effort <= 0 or top_score <= 0:
            raise ValueError("The total effort and the top score must be positive.")
        steps, best = {0.0: 0.0}, 0.0
        for effort, score in sorted(history):
            if effort <= total_effort and min(score, top_score) > best:
                best = min(score, top_score)
                steps[max(effort, 0) / total_effort] = best / top_score
        return cls(tuple(steps), tuple(steps.values()))

    @classmethod
    def from_attempts(cls, attempts: Sequence[Attempt]) -> "Curve":
        return cls.mean([cls.from_history(attempt.steps, attempt.budget) for attempt in attempts])

    @classmethod
    def mean(cls, curves: Sequence["Curve"]) -> Self:
        efforts = sorted({effort for curve in curves for effort in curve.efforts})
        scores = np.mean([curve.easiness(efforts) for curve in curves], axis=0)
        return cls(tuple(efforts), tuple(scores.tolist()))

    def easiness(self, effort: ArrayLike) -> Floats:
        scores: Floats = np.array(self.scores)[self._step_at(effort)]
        return scores

    def difficulty(self, effort: ArrayLike) -> Floats:
        """One less the mean easiness up to this effort."""
        effort = np.asarray(effort, np.float64)
        starts, scores, step = np.array(self.efforts), np.array(self.scores), self._step_at(effort)
        areas = np.concatenate([[0], np.cumsum(np.diff(starts) * scores[:-1])])
        area = areas[step] + (effort - starts[step]) * scores[step]
        mean = np.divide(area, effort, out=np.full_like(effort, scores[0]), where=effort > 0)
        difficulty: Floats = np.clip(1 - mean, 0, 1)
        return difficulty

    def effort_to_reach(self, score: float) -> float | None:
        steps = zip(self.efforts, self.scores, strict=True)
        return next((effort for effort, reached in steps if reached >= score), None)

    def _step_at(self, effort: ArrayLike) -> NDArray[np.intp]:
        return np.searchsorted(self.efforts, np.asarray(effort), side="right") - 1


def similarity(one: Curve, other: Curve) -> float:
    """One less the area between two difficulty curves. Show `constant_similarity` beside it."""
    return float(1 - np.abs(one.difficulty(_MIDPOINTS) - other.difficulty(_MIDPOINTS)).mean())


def constant_similarity(curve: Curve) -> float:
    """The similarity to this curve of the best flat line, which is often high too."""
    level = float(np.median(curve.difficulty(_MIDPOINTS)))
    return similarity(curve, Curve((0.0,), (1 - level,)))
