import pytest
from msgspec import structs

from predictor import model
from tests.predictor.mazes import BRIEF
from tests.webapp.authoring.authors import Author


@pytest.fixture
def author(teacher):
    return Author(teacher)


@pytest.fixture
def brief_predictions(monkeypatch):
    brief = structs.replace(model.read_model(), budget=BRIEF)
    monkeypatch.setattr(model, "read_model", lambda: brief)
