"""Which mazes resemble a new one."""

from collections.abc import Mapping
from typing import TypeVar

import numpy as np
from msgspec import structs

from predictor.measurements import Survey

Key = TypeVar("Key")


def most_alike(survey: Survey, others: Mapping[Key, Survey], count: int) -> list[Key]:
    """The nearest first, by every surveyed quantity in units of its spread among these mazes."""
    rows = np.array([structs.astuple(each) for each in (survey, *others.values())], float)
    rows = np.log1p(rows.clip(0))
    spread = rows.std(axis=0)
    distances = np.linalg.norm((rows[1:] - rows[0]) / np.where(spread > 0, spread, 1), axis=1)
    keys = list(others)
    return [keys[index] for index in np.argsort(distances, kind="stable")[:count]]
