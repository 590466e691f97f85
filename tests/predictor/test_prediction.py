import pytest
from msgspec import structs

from predictor.features import FEATURES
from predictor.model import read_model
from predictor.prediction import placed, predict_maze
from predictor.summary import summary
from predictor.wording import SPANISH
from tests.builders import CORRIDOR, maze
from tests.predictor.mazes import BRIEF, WALLED_IN, WINDING, trapped


@pytest.fixture
def predict(measurer):
    model = structs.replace(read_model(), budget=BRIEF)
    return lambda text: predict_maze(text, model, measurer)


def test_a_corridor_is_a_tutorial(predict):
    prediction = predict(CORRIDOR)
    assert (prediction.stage, prediction.difficulty, prediction.won) == (0, None, True)


def test_each_estimate_is_inside_its_interval(predict):
    prediction = predict(WINDING)
    intervals = prediction.intervals
    assert intervals.stage[0] <= prediction.stage <= intervals.stage[1]
    assert intervals.student_minutes[0] < prediction.student_minutes < intervals.student_minutes[1]
    for stage, level in prediction.difficulty_by_stage.items():
        low, high = intervals.difficulty_by_stage[stage]
        assert 1 <= low <= level <= high <= 5
    assert prediction.reasons[0] in summary(prediction)


def test_it_says_when_nothing_could_win(predict):
    prediction = predict(WALLED_IN)
    assert not prediction.won
    assert "No player could win it: the best ate 66%" in summary(prediction)


def test_it_reports_an_exception_once(predict):
    prediction = predict(trapped("no_such_rule"))
    (error,) = prediction.maze_errors
    assert "no_such_rule" in error.message
    assert error.message in prediction.cautions[0]
    assert (
        trapped("no_such_rule").split("\n")[error.line - 1][error.column - 1 :] == "no_such_rule."
    )


def test_it_is_worded_in_spanish_too(measure):
    text = trapped("no_such_rule")
    found = measure(text)
    english, spanish = (placed(text, found, read_model(), code) for code in ("en", "es"))
    for kind in ("reasons", "cautions"):
        pairs = list(zip(getattr(english, kind), getattr(spanish, kind), strict=True))
        assert pairs and all(one != other for one, other in pairs)
    assert {feature.wording for feature in FEATURES.values()} <= SPANISH.keys()


def test_it_says_when_a_maze_is_unlike_any_it_knows(predict):
    prediction = predict(maze("####", "#@.#", "####", dots=50_000))
    assert not prediction.familiar
    assert any("unlike" in caution and "dots: 50000" in caution for caution in prediction.cautions)


def test_it_mentions_luck_that_it_cannot_see(predict):
    prediction = predict(maze("#####", "#@..#", "#####", init="randomBetween(1, 6, _)"))
    assert "It draws random numbers" in summary(prediction)
