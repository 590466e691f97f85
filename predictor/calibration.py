"""From rated mazes to a model."""

import math
from collections.abc import Sequence

from plman.errors import InputError, MazeError
from plman.sources import read_program
from predictor.accuracy import Guess, difficulty_errors, minute_pairs
from predictor.features import features_of
from predictor.fitting import Example, fit
from predictor.measurements import Budget
from predictor.measuring import Measurer, OnProgress
from predictor.model import CONFIDENCE, STAGES, Model
from predictor.ratings import Rating

FEWEST_GRIDS = 8


def measure_examples(
    ratings: Sequence[Rating], measurer: Measurer, budget: Budget, on_progress: OnProgress
) -> list[Example]:
    grids = {rating.grid for rating in ratings if rating.difficulty}
    if len(grids) < FEWEST_GRIDS:
        raise InputError(
            f"Calibration needs at least {FEWEST_GRIDS} different mazes with a difficulty, "
            f"and there are {len(grids)}."
        )
    examples = []
    for rating in ratings:
        try:
            found = measurer.measure(
                read_program(rating.maze, "maze"),
                budget,
                on_progress=lambda share: on_progress(share / len(ratings)),
            )
        except MazeError as error:
            raise InputError(f"{rating.maze}: {error}") from None
        examples.append(Example(rating, features_of(found)))
    return examples


def calibrated(
    examples: Sequence[Example], held_out: Sequence[Guess], budget: Budget, credit: str
) -> Model:
    """The margins come from the errors of the held-out guesses."""
    formulas = fit(examples)
    lines = *formulas.splits, *formulas.difficulty.values()
    columns = {
        name: [round(example.features[name], 4) for example in examples]
        for line in lines
        for name in line.weights
    }
    log_ratios = [abs(math.log(guess / true)) for guess, true in minute_pairs(held_out)]
    return Model(
        credit=credit,
        mazes_by_stage=[sum(e.rating.stage == stage for e in examples) for stage in STAGES],
        budget=budget,
        formulas=formulas,
        difficulty_margin=round(_margin(difficulty_errors(held_out)), 2),
        minutes_factor=round(math.exp(_margin(log_ratios or [math.log(10)])), 2),
        ranges={name: (min(values), max(values)) for name, values in columns.items()},
    )


def _margin(errors: list[float]) -> float:
    """The conformal quantile, which allows for there being few errors to go by."""
    rank = min(math.ceil(CONFIDENCE * (len(errors) + 1)), len(errors))
    return sorted(errors)[rank - 1]
