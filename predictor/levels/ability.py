"""Reads a trained Kohonen map."""

import math
from collections.abc import Collection, Sequence

LEVELS = 10
_MIDDLE = 3

Units = list[list[float]]
"""A map's weights, from the lowest level to the highest."""


def level_of(units: Units, history: Sequence[float]) -> int:
    """From 1. The order of the scores says nothing of ability, so the map sees them sorted."""
    scores = sorted(history)
    return 1 + min(range(LEVELS), key=lambda unit: math.dist(units[unit], scores))


def recommended(level: int, choices: Collection[int], hardest_passed: int) -> int:
    """Two levels to a difficulty, or the nearest that is on offer.

    A maze cannot be swapped, so past the middle it goes one step beyond what has been passed.
    """
    aim = min(level, 2 * max(_MIDDLE, hardest_passed + 1))
    return min(choices, key=lambda difficulty: abs(2 * difficulty - 0.5 - aim))
