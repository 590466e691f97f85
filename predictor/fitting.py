"""Fitting the model's formulas. Every setting is chosen from the examples given, and no others."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import nnls
from sklearn.linear_model import LogisticRegression

from predictor.curves import Floats
from predictor.features import CURVES, FEATURES, Features
from predictor.model import EASIEST, HARDEST, STAGES, Formulas, Linear
from predictor.ratings import Rating

# What the course adds after each stage: size, objects, a random start, and random enemies.
_BEYOND_STAGE = (
    ("dots", "floor", "rules", "random_walk", *CURVES),
    ("planning", "object_actions", "tools", "shut_in", "behaviours", "entities", "rules", *CURVES),
    ("start_varies", "random", *CURVES),
    ("erratic_threats", "floor", *CURVES),
)
_DIFFICULTY = (
    *("rules", "planning", "object_actions", "strandings", "appearances", "moving_threats"),
    *("dots", "clauses", *CURVES),
)
_PENALTIES = (1.0, 3.0, 10.0, 30.0, 100.0)
_INNER_FOLDS = 10
_CERTAIN = 8.0
"""Log-odds, where the examples are all on one side."""


@dataclass(frozen=True)
class Example:
    rating: Rating
    features: Features


def fit(examples: Sequence[Example], allowed: Collection[str] = FEATURES.keys()) -> Formulas:
    return Formulas(
        beyond_stage=[
            _fit_boundary(examples, stage, [name for name in names if name in allowed])
            for stage, names in enumerate(_BEYOND_STAGE)
        ],
        difficulty=_fit_difficulty(examples, [name for name in _DIFFICULTY if name in allowed]),
        log_minutes=_fit_minutes(examples),
    )


def matrix(examples: Sequence[Example], names: Sequence[str]) -> Floats:
    return np.array([[example.features[name] for name in names] for example in examples])


def _fit_boundary(examples: Sequence[Example], stage: int, names: list[str]) -> Linear:
    examples = [example for example in examples if example.rating.stage >= stage]
    later = np.array([example.rating.stage > stage for example in examples])
    if not later.any() or later.all():
        return Linear(_CERTAIN if later.any() else -_CERTAIN)
    values = matrix(examples, names)
    centres, spread = values.mean(axis=0), _spread(values)
    fitted = LogisticRegression().fit((values - centres) / spread, later)
    return _linear(fitted.intercept_[0], names, fitted.coef_[0] / spread, centres)


def _fit_difficulty(examples: Sequence[Example], names: list[str]) -> dict[int, Linear]:
    """Difficulty is relative to the stage, so the stages share their slopes and nothing else."""
    rated = [example for example in examples if example.rating.difficulty]
    values = matrix(rated, names)
    stages = np.array([example.rating.stage for example in rated])
    targets = np.array([example.rating.difficulty for example in rated], float)

    def held_out_error(penalty: float) -> float:
        error = 0.0
        for held in _inner_folds(rated):
            lines = _within_stages(values[~held], targets[~held], stages[~held], names, penalty)
            for index in np.flatnonzero(held):
                guess = lines[stages[index]](rated[index].features)
                error += abs(np.clip(guess, EASIEST, HARDEST) - targets[index])
        return error

    lines = _within_stages(values, targets, stages, names, min(_PENALTIES, key=held_out_error))
    return {stage: lines[stage] for stage in STAGES[1:]}


def _fit_minutes(examples: Sequence[Example]) -> dict[int, Linear]:
    timed = [example.rating for example in examples if example.rating.student_minutes]
    if not timed:
        return {}
    difficulties = np.array([[rating.difficulty or EASIEST] for rating in timed], float)
    log_minutes = np.log([rating.student_minutes or 1 for rating in timed])
    stages = np.array([rating.stage for rating in timed])
    return _within_stages(difficulties, log_minutes, stages, ["difficulty"], _PENALTIES[0])


def _within_stages(
    values: Floats, targets: Floats, stages: Floats, names: list[str], penalty: float
) -> dict[int, Linear]:
    """Ridge regression with no negative weight. A stage with no example borrows its neighbour's."""
    seen = sorted({int(stage) for stage in stages})
    centres = {stage: values[stages == stage].mean(axis=0) for stage in seen}
    levels = {stage: targets[stages == stage].mean() for stage in seen}
    offsets = values - [centres[stage] for stage in stages]
    spread = _spread(offsets)
    design = np.vstack([offsets / spread, np.sqrt(penalty) * np.eye(len(names))])
    wanted = np.concatenate([targets - [levels[stage] for stage in stages], np.zeros(len(names))])
    weights = nnls(design, wanted)[0] / spread
    nearest = {stage: min(seen, key=lambda other: abs(other - stage)) for stage in STAGES}
    return {
        stage: _linear(levels[like], names, weights, centres[like])
        for stage, like in nearest.items()
    }


def _inner_folds(examples: Sequence[Example]) -> Iterator[np.ndarray]:
    grids = [example.rating.grid for example in examples]
    folds = np.unique(grids, return_inverse=True)[1] % _INNER_FOLDS
    return (folds == fold for fold in np.unique(folds))


def _spread(values: Floats) -> Floats:
    spread = values.std(axis=0)
    return np.where(spread > 1e-9, spread, 1.0)


def _linear(intercept: float, names: list[str], weights: Floats, centres: Floats) -> Linear:
    kept = [index for index, weight in enumerate(weights) if round(weight, 4)]
    return Linear(
        round(float(intercept), 4),
        {names[index]: round(float(weights[index]), 4) for index in kept},
        {names[index]: round(float(centres[index]), 4) for index in kept},
    )
