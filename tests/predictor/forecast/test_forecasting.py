import random
from dataclasses import replace

import numpy as np
import pytest

from predictor.forecast.cohort import HIGH, LOW, MIDDLE, Answers, Cohort, Score
from predictor.forecast.features import features_of
from predictor.forecast.forecasting import forecast
from predictor.forecast.models import losses
from predictor.forecast.parallel_mlp import evolve
from predictor.forecast.results import Topic
from tests.predictor.forecast.classes import made_up

PAST, PRESENT = Cohort.finished(*made_up(300)), Cohort.finished(*made_up(200, seed=1))


@pytest.fixture(scope="module")
def week_six():
    return forecast(replace(PRESENT, outcomes=None), [PAST], 6, explain=True)


def loss(chances, cohort=PRESENT):
    return losses(chances, cohort.outcomes).mean()


@pytest.mark.parametrize("model", ["svm", "mlp", "logistic"])
def test_each_model_beats_the_past_shares_on_another_class(week_six, model):
    assert loss(week_six.by_model[model]) < 0.65 * loss(week_six.by_model["shares"])
    assert week_six.validation.by_model[model][0] < 0.65 * week_six.validation.by_model["shares"][0]


def test_missing_work_is_given_as_the_reason(week_six):
    absent = [n for n in range(200) if (PRESENT.scores["student"] == n).sum() == 1]
    assert absent
    for n in absent:
        reason = next(each for each in week_six.reasons[n] if each.topic is Topic.MISSING)
        assert reason.more and reason.effect < 0 and week_six.chances[n, LOW] > 0.8


def test_being_late_or_idle_is_never_given_in_a_students_favour(week_six):
    given = [r for own in week_six.reasons for r in own if r.topic in (Topic.LATE, Topic.IDLE)]
    assert given and all(reason.more == (reason.effect < 0) for reason in given)


def test_names_dates_and_scales_of_tasks_change_no_feature():
    outcomes, scores = made_up(50)
    moved = [Score(s.student, s.day + 9, f"x{9 - int(s.task[1])}", s.score / 10) for s in scores]
    ours, theirs = (features_of(Cohort.of(outcomes, each)) for each in (scores, moved))
    for topic in Topic:
        np.testing.assert_allclose(ours[topic], theirs[topic], atol=1e-6)


def test_the_network_learns_from_the_questionnaire_and_validation_picks_it():
    def cohort(seed):
        luck = random.Random(seed)
        outcomes = {f"s{n}": luck.choice((HIGH, LOW)) for n in range(120)}
        scores = [Score(student, 1, "t", luck.randrange(100)) for student in outcomes]
        answers = [Answers(student, 2, (1 - end, 0, 0, 0)) for student, end in outcomes.items()]
        return Cohort.finished(outcomes, scores, answers)

    result = forecast(cohort(0), [cohort(1), cohort(2)], 1)
    assert (result.validation.picked, result.validation.by_cohort) == (("mlp",), True)
    assert loss(result.chances, cohort(0)) < 0.2


def test_the_genetic_algorithm_breeds_better_than_it_began():
    tried = []

    def loss_of(design):
        tried.append(sum(design.sizes) - design.step - design.momentum)
        return tried[-1]

    best = evolve(6, loss_of)
    assert loss_of(best) == min(tried) < min(tried[:20])


@pytest.mark.parametrize(("week", "scores"), [(0, PRESENT.scores), (6, PRESENT.scores[:0])])
def test_a_class_that_has_not_begun_gets_the_past_shares(week, scores):
    result = forecast(Cohort(PRESENT.students, scores), [PAST], week)
    shares = np.bincount(PAST.outcomes) / 300
    np.testing.assert_allclose(result.chances, np.tile(shares, (200, 1)), atol=0.01)


@pytest.mark.parametrize("size", [1, 2, 5, 12])
def test_tiny_cohorts_give_no_certainties(size):
    tiny = Cohort.finished(*made_up(size))
    for present in (PRESENT, Cohort.finished(*made_up(1))):
        chances = forecast(present, [tiny], 6, explain=True).chances
        np.testing.assert_allclose(chances.sum(axis=1), 1)
        assert chances.min() > 0.01


@pytest.mark.parametrize("highs", [0, 1, 3])
def test_an_outcome_that_is_rare_or_absent_stays_possible(highs):
    outcomes = np.maximum(PAST.outcomes, MIDDLE)
    outcomes[np.flatnonzero(PAST.outcomes == HIGH)[:highs]] = HIGH
    chances = forecast(PRESENT, [replace(PAST, outcomes=outcomes)], 6).chances
    assert chances[:, HIGH].min() > 0 and chances[:, HIGH].mean() < 0.03
    assert np.mean((chances[:, LOW] > 0.5) == (PRESENT.outcomes == LOW)) > 0.8


@pytest.mark.parametrize(("size", "by_cohort"), [(60, False), (200, True)])
def test_a_small_cohort_is_never_left_to_stand_for_a_large_one(size, by_cohort):
    other = Cohort.finished(*made_up(size, seed=2))
    assert forecast(PRESENT, [PAST, other], 6).validation.by_cohort is by_cohort
