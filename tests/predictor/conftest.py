from functools import partial

import pytest

from predictor.measuring import Measurer
from tests.predictor.mazes import BRIEF


@pytest.fixture(scope="session")
def measurer():
    with Measurer(workers=1) as measurer:
        yield measurer


@pytest.fixture(scope="session")
def measure(measurer):
    return partial(measurer.measure, budget=BRIEF)
