import math
import random

import pytest

from predictor.accuracy import (
    FULL_MODEL,
    METHODS,
    accuracy,
    difficulty_error,
    held_out,
    stage_right,
)
from predictor.calibration import calibrated
from predictor.features import FEATURES
from predictor.fitting import Example, fit
from predictor.measurements import Budget
from predictor.ratings import Rating


def course(stages=(0, 1, 2, 3, 4), shuffled=False):
    """Made-up mazes, whose stage shows in four features and whose difficulty in `planning`."""
    chance, examples = random.Random(1), []
    for number in range(40):
        stage, level = stages[number % len(stages)], chance.randint(1, 5)
        features = {name: chance.random() for name in FEATURES} | {"planning": level}
        for boundary, name in enumerate(("dots", "tools", "luck", "erratic_threats")):
            features[name] = float(stage > boundary)
        level = chance.randint(1, 5) if shuffled else level
        minutes = 10 * 2**stage * (level if stage else 1)
        rating = Rating(str(number), stage, level if stage else None, minutes, str(number // 2))
        examples.append(Example(rating, features))
    return examples


def test_a_signal_is_found_in_held_out_mazes():
    guesses = held_out(METHODS[FULL_MODEL], course())
    figures = accuracy(guesses)
    assert stage_right(guesses) > 0.85
    assert figures.difficulty_error.low < figures.difficulty_error.value < 0.4
    assert figures.minutes_rho.value > 0.8


def test_none_is_found_where_there_is_none_and_the_margin_says_so():
    examples = course(shuffled=True)
    guesses = held_out(METHODS[FULL_MODEL], examples)
    assert difficulty_error(guesses) > 1
    assert calibrated(examples, guesses, Budget(), "").difficulty_margin > 1.5


def test_near_copies_are_held_out_together():
    def overlap(known, unknown):
        return [{e.rating.grid for e in known} & {e.rating.grid for e in unknown}]

    assert held_out(overlap, course()) == [set()] * 20


def test_no_feature_makes_a_maze_easier():
    lines = fit(course(shuffled=True)).difficulty.values()
    assert all(weight > 0 for line in lines for weight in line.weights.values())


@pytest.mark.parametrize("stages", [(1,), (2, 4)])
def test_a_course_may_lack_stages(stages):
    examples = course(stages)
    formulas, features = fit(examples), examples[0].features
    assert {formulas.stage(example.features) for example in examples} == set(stages)
    assert math.fsum(formulas.stage_probabilities(features)) == pytest.approx(1)
    assert all(1 <= formulas.difficulty_at(stage, features) <= 5 for stage in range(5))
