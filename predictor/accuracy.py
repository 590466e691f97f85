"""How well a way of fitting does on mazes that it has not seen, leaving out one grid at a time."""

import math
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean, mode

import numpy as np
from msgspec import Struct
from scipy.stats import ConstantInputWarning, spearmanr
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from predictor.features import CHEAP, CURVES, FEATURES
from predictor.fitting import Example, fit, matrix
from predictor.model import STAGES, Formulas, on_scale
from predictor.ratings import Rating

_RESAMPLES = 1000


@dataclass(frozen=True)
class Guess:
    rating: Rating
    stage: int
    difficulty: float
    """At the true stage."""
    minutes: float | None = None


Method = Callable[[Sequence[Example], Sequence[Example]], list[Guess]]
"""Learns from the first examples, and guesses the second."""


class Figure(Struct, frozen=True):
    value: float
    low: float
    high: float
    """A 95% interval, from resampling the grids."""


class Accuracy(Struct, frozen=True):
    mazes: int
    stage_right: Figure | None
    difficulty_error: Figure | None
    difficulty_rho: Figure | None
    minutes_rho: Figure | None


def by_model(
    allowed: Sequence[str], known: Sequence[Example], unknown: Sequence[Example]
) -> list[Guess]:
    return guesses_of(fit(known, allowed), unknown)


def guesses_of(formulas: Formulas, unknown: Sequence[Example]) -> list[Guess]:
    return [
        Guess(
            example.rating,
            formulas.stage(example.features),
            formulas.difficulty_at(example.rating.stage, example.features),
            formulas.minutes(example.features),
        )
        for example in unknown
    ]


def by_habit(known: Sequence[Example], unknown: Sequence[Example]) -> list[Guess]:
    commonest = mode(example.rating.stage for example in known)
    return [Guess(example.rating, commonest, 3.0) for example in unknown]


def by_cheap_features(known: Sequence[Example], unknown: Sequence[Example]) -> list[Guess]:
    """Plain logistic and ridge regression, the second with the stage as one more feature."""

    def with_stage(examples: Sequence[Example]) -> np.ndarray:
        return np.column_stack([matrix(examples, CHEAP), [e.rating.stage for e in examples]])

    rated = [example for example in known if example.rating.difficulty]
    ridge = make_pipeline(StandardScaler(), Ridge())
    ridge.fit(with_stage(rated), [example.rating.difficulty for example in rated])
    known_stages = [example.rating.stage for example in known]
    stages = known_stages[:1] * len(unknown)
    if len(set(known_stages)) > 1:
        logistic = make_pipeline(StandardScaler(), LogisticRegression())
        stages = logistic.fit(matrix(known, CHEAP), known_stages).predict(matrix(unknown, CHEAP))
    guesses = zip(unknown, stages, ridge.predict(with_stage(unknown)), strict=True)
    return [Guess(e.rating, int(stage), on_scale(float(level))) for e, stage, level in guesses]


FULL_MODEL = "Curves and other features"
METHODS: dict[str, Method] = {
    "Commonest stage, always 3": by_habit,
    "Seven cheap features": by_cheap_features,
    "Curves alone": partial(by_model, CURVES),
    "Other features alone": partial(by_model, [name for name in FEATURES if name not in CURVES]),
    FULL_MODEL: partial(by_model, list(FEATURES)),
}


def held_out(method: Method, examples: Sequence[Example]) -> list[Guess]:
    return [
        guess
        for grid in dict.fromkeys(example.rating.grid for example in examples)
        for guess in method(
            [example for example in examples if example.rating.grid != grid],
            [example for example in examples if example.rating.grid == grid],
        )
    ]


def accuracy(guesses: Sequence[Guess]) -> Accuracy:
    measures = stage_right, difficulty_error, difficulty_rho, minutes_rho
    return Accuracy(len(guesses), *(_figure(measure, guesses) for measure in measures))


def accuracy_by_stage(guesses: Sequence[Guess]) -> dict[str, Accuracy]:
    groups = {stage: [g for g in guesses if g.rating.stage == stage] for stage in STAGES}
    return {f"Stage {stage}": accuracy(group) for stage, group in groups.items() if group}


def stage_right(guesses: Sequence[Guess]) -> float:
    return fmean(guess.stage == guess.rating.stage for guess in guesses)


def difficulty_errors(guesses: Sequence[Guess]) -> list[float]:
    return [abs(g.difficulty - g.rating.difficulty) for g in guesses if g.rating.difficulty]


def difficulty_error(guesses: Sequence[Guess]) -> float:
    return fmean(difficulty_errors(guesses) or [math.nan])


def difficulty_rho(guesses: Sequence[Guess]) -> float:
    return _rho([(g.difficulty, g.rating.difficulty) for g in guesses if g.rating.difficulty])


def minute_pairs(guesses: Sequence[Guess]) -> list[tuple[float, float]]:
    return [
        (guess.minutes, guess.rating.student_minutes)
        for guess in guesses
        if guess.minutes and guess.rating.student_minutes
    ]


def minutes_rho(guesses: Sequence[Guess]) -> float:
    return _rho(minute_pairs(guesses))


def _rho(pairs: list[tuple[float, float]]) -> float:
    with warnings.catch_warnings(action="ignore", category=ConstantInputWarning):
        return float(spearmanr(pairs).statistic) if len(pairs) > 3 else math.nan


def _figure(measure: Callable[[Sequence[Guess]], float], guesses: Sequence[Guess]) -> Figure | None:
    value = measure(guesses)
    if math.isnan(value):
        return None
    grids: dict[str, list[Guess]] = {}
    for guess in guesses:
        grids.setdefault(guess.rating.grid, []).append(guess)
    groups = list(grids.values())
    draws = np.random.default_rng(0).integers(len(groups), size=(_RESAMPLES, len(groups)))
    values = [measure([guess for index in draw for guess in groups[index]]) for draw in draws]
    return Figure(value, *np.nanquantile(values, [0.025, 0.975]).tolist())
