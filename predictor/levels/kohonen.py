"""Trains the Kohonen map: a line of ten units, each a history of five scores."""

from collections.abc import Sequence

import numpy as np
from minisom import MiniSom

from predictor.levels.ability import LEVELS, Units
from predictor.levels.scores import HISTORY

_FIRST_HISTORIES = 1000
_SCATTER = 10
_MOST_EPOCHS = 100
_MOST_STEPS = 10_000


def generated_histories(low: float, high: float, count: int, seed: int) -> list[list[float]]:
    """Students spread evenly over a range, whose scores scatter in proportion to it."""
    rng = np.random.default_rng(seed)
    scatter = rng.normal(0, _SCATTER * (high - low) / 100, (count, HISTORY))
    histories: list[list[float]] = (
        (rng.uniform(low, high, (count, 1)) + scatter).clip(low, high).tolist()
    )
    return histories


def first_map(seed: int = 0) -> Units:
    anywhere = np.random.default_rng(seed).uniform(0, 100, (LEVELS, HISTORY)).tolist()
    return adapted(anywhere, generated_histories(0, 100, _FIRST_HISTORIES, seed), seed)


def adapted(units: Units, histories: Sequence[Sequence[float]], seed: int = 0) -> Units:
    """The map after up to 100 more epochs. A wide neighbourhood draws idle units in."""
    if not histories:
        return units
    som = MiniSom(
        LEVELS,
        1,
        HISTORY,
        sigma=2,
        learning_rate=0.1,
        decay_function="linear_decay_to_zero",
        random_seed=seed,
    )
    weights = som.get_weights()[:, 0]
    weights[:] = units
    steps = min(_MOST_EPOCHS * len(histories), _MOST_STEPS)
    som.train(np.sort(histories), steps, random_order=True)
    ordered: Units = weights[weights.mean(axis=1).argsort()].round(2).tolist()
    return ordered
