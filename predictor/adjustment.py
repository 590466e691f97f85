"""Moves a model's scales towards one course's mazes and students.

A course has too few rated mazes to refit the weights, as `plman calibrate` does. So they stay, and
each stage's difficulty and working time shift by the course's mean error, cautiously at first.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct, structs

if TYPE_CHECKING:  # They import NumPy, and the site's tables import this.
    from predictor.model import Linear, Model

_MODEL_WEIGHT = 3
"""In mazes."""


class Observed(NamedTuple):
    stage: int
    difficulty: int
    minutes: float | None
    features: dict[str, float] | None


class Shift(Struct, frozen=True):
    by: float
    mazes: int


class Adjustment(Struct, frozen=True):
    """By stage."""

    difficulty: dict[int, Shift] = {}
    log_minutes: dict[int, Shift] = {}

    def applied_to(self, model: Model) -> Model:
        formulas = structs.replace(
            model.formulas,
            difficulty=_shifted(model.formulas.difficulty, self.difficulty),
            log_minutes=_shifted(model.formulas.log_minutes, self.log_minutes),
        )
        return structs.replace(model, formulas=formulas)


def fit_adjustment(model: Model, mazes: Iterable[Observed]) -> Adjustment:
    formulas = model.formulas
    ratings: defaultdict[int, list[float]] = defaultdict(list)
    times: defaultdict[int, list[float]] = defaultdict(list)
    for stage, difficulty, minutes, features in mazes:
        if features and stage in formulas.difficulty:
            ratings[stage].append(difficulty - formulas.difficulty_at(stage, features))
        if minutes and stage in formulas.log_minutes:
            predicted = formulas.log_minutes[stage]({"difficulty": difficulty})
            times[stage].append(math.log(minutes) - predicted)
    return Adjustment(_shifts(ratings), _shifts(times))


def _shifts(errors: dict[int, list[float]]) -> dict[int, Shift]:
    return {
        stage: Shift(sum(own) / (len(own) + _MODEL_WEIGHT), len(own))
        for stage, own in errors.items()
    }


def _shifted(lines: dict[int, Linear], shifts: dict[int, Shift]) -> dict[int, Linear]:
    return lines | {
        stage: structs.replace(lines[stage], intercept=lines[stage].intercept + shift.by)
        for stage, shift in shifts.items()
    }
