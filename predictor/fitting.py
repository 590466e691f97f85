"""Fitting the model's formulas. Every setting is chosen from the examples given, and no others."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from scipy.optimize import nnls
from sklearn.linear_model import LogisticRegression

from predictor.curves import Floats
from predictor.features import FEATURES, Features
from predictor.model import EASIEST, SPLITS, STAGES, Formulas, Linear, on_scale
from predictor.ratings import Rating

_SHARES = ("neat", "hyperneat")
# For each of SPLITS, what the course adds: size, objects, luck, and enemies that move at random.
_SPLIT_FEATURES = (
    ("dots", "floor", "rules", "random_walk", *_SHARES),
    ("planning", "object_actions", "tools", "behaviours", "entities", "rules", *_SHARES),
    ("luck", *_SHARES),
    ("erratic_threats", "floor", *_SHARES),
)
_DIFFICULTY_FEATURES = (
    *("cases", "mechanisms", "appearances", "strandings", "dots"),
    *("rules", "planning", "object_actions", "unlearned"),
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
    def usable(names: Sequence[str]) -> list[str]:
        return [name for name in names if name in allowed]

    return Formulas(
        splits=[
            _fit_split(examples, split, usable(names))
            for split, names in zip(SPLITS, _SPLIT_FEATURES, strict=True)
        ],
        difficulty=_fit_difficulty(examples, usable(_DIFFICULTY_FEATURES)),
        log_minutes=_fit_minutes(examples),
    )


def matrix(examples: Sequence[Example], names: Sequence[str]) -> Floats:
    return np.array([[example.features[name] for name in names] for example in examples])


def _fit_split(
    examples: Sequence[Example], split: tuple[tuple[int, ...], ...], names: list[str]
) -> Linear:
    """Logistic regression, less any feature that would make a harder maze an earlier one."""
    examples = [example for example in examples if example.rating.stage in chain(*split)]
    later = np.array([example.rating.stage in split[1] for example in examples])
    if not later.any() or later.all():
        return Linear(_CERTAIN if later.any() else -_CERTAIN)
    if not names:
        return Linear(round(math.log(later.sum() / (~later).sum()), 4))
    values = matrix(examples, names)
    centres, spread = values.mean(axis=0), _spread(values)
    fitted = LogisticRegression().fit((values - centres) / spread, later)
    if fitted.coef_.min() < 0:
        worst = names[fitted.coef_.argmin()]
        return _fit_split(examples, split, [name for name in names if name != worst])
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
                error += abs(on_scale(lines[stages[index]](rated[index].features)) - targets[index])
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
    """Ridge regression with no negative weight. A stage with no example borrows its neighbour's.

    The penalty only evens out the weights: their common scale is fitted afterwards, without it.
    """
    seen = sorted({int(stage) for stage in stages})
    centres = {stage: values[stages == stage].mean(axis=0) for stage in seen}
    levels = {stage: targets[stages == stage].mean() for stage in seen}
    offsets = values - [centres[stage] for stage in stages]
    spread = _spread(offsets)
    design = np.vstack([offsets / spread, np.sqrt(penalty) * np.eye(len(names))])
    wanted = np.concatenate([targets - [levels[stage] for stage in stages], np.zeros(len(names))])
    weights = nnls(design, wanted)[0] / spread
    scores = offsets @ weights
    weights *= scores @ wanted[: len(scores)] / max(scores @ scores, 1e-9)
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
