from collections import Counter
from random import Random
from statistics import correlation

import pytest
from msgspec import structs

from predictor.adjustment import Observed, fit_adjustment
from predictor.levels.ability import level_of, recommended
from predictor.levels.fitting import fit_yardstick
from predictor.levels.kohonen import adapted, first_map, generated_histories
from predictor.levels.rerating import Vote, weigh
from predictor.levels.scores import Result, Yardstick, history
from predictor.levels.trials import Trial, check_map, odd_score_shift, rerating_tally, results_at
from predictor.model import read_model
from predictor.simulation import Settings

PASS = Result("a", 1, 3, attempts=2, minutes=40, mark=1.0, passed=True)
STUCK = structs.replace(PASS, mark=0.2, passed=False)
YARDSTICK = Yardstick({1: PASS.effort}, step=0.3, bend=0, mazes={})


def test_the_map_passes_the_papers_three_checks():
    units = first_map()
    assert check_map(units, 0, 100, seed=7)[:2] == (10, True)
    assert 0.7 < odd_score_shift(units, generated_histories(0, 100, 500, seed=8), gap=50) < 1.3
    assert check_map(units, 40, 70, seed=9).levels_used <= 5
    narrow = adapted(units, generated_histories(40, 70, 100, seed=10))
    assert check_map(narrow, 40, 70, seed=9)[:2] == (10, True)
    assert all(40 <= weight <= 70 for unit in narrow for weight in unit)


def test_a_score_allows_for_difficulty_attempts_time_and_mark():
    assert YARDSTICK.score(PASS) == 50
    assert YARDSTICK.score(structs.replace(PASS, rated=5)) == pytest.approx(65)
    for worse in ({"attempts": 6}, {"minutes": 80}, {"mark": 0.8}):
        assert YARDSTICK.score(structs.replace(PASS, **worse)) < 45


def test_a_maze_not_yet_passed_counts_only_once_it_is_going_badly():
    assert YARDSTICK.scores([PASS, structs.replace(STUCK, minutes=5)]) == [50]
    assert YARDSTICK.scores([PASS, structs.replace(STUCK, minutes=300)])[-1] < 10
    assert history([50, 60]) is None
    assert history([40, 50, 60]) == [40, 50, 60, 50, 50]


def test_levels_follow_true_ability_and_recommend_what_is_on_offer():
    students = Trial(Settings(), students=200).play(Random(3))[1]
    results = [list(results_at(student, float("inf"))) for student in students]
    yardstick = fit_yardstick(results)
    known = {
        student.ability: last
        for student, own in zip(students, results, strict=True)
        if (last := history(yardstick.scores(own)))
    }
    units = adapted(first_map(), list(known.values()))
    levels = [level_of(units, last) for last in known.values()]
    assert len(set(levels)) == 10 and correlation(list(known), levels) > 0.7
    assert [recommended(n, range(1, 6), 5) for n in range(1, 11)] == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]
    assert recommended(10, [1, 2, 4], 5) == 4
    assert [recommended(10, range(1, 6), passed) for passed in range(5)] == [3, 3, 3, 4, 5]
    assert fit_yardstick(results[:7]) is None


def test_a_rating_changes_only_when_many_agree():
    harder = [Vote(5, PASS)] * 20
    assert weigh(3, harder[:10]).suggestion(3) is None
    assert weigh(3, harder).suggestion(3) == 5
    assert weigh(3, harder).suggestion(3, offered=[2, 3, 4]) == 4
    assert weigh(5, [Vote(9, PASS)] * 20).suggestion(5) is None
    assert weigh(3, [Vote(3, PASS)] * 20 + [Vote(500, PASS)]).suggestion(3) is None
    assert weigh(3, [Vote(1, STUCK)] * 20).point == 3


def test_mazes_two_levels_off_are_flagged_within_thirty_students():
    tally = sum((rerating_tally(Trial(), seed) for seed in range(500, 504)), Counter())
    assert tally["caught"] >= 0.9 * tally["wrong"] > 20
    assert tally["accused"] <= 0.05 * tally["right"]


def test_the_predictor_moves_towards_a_courses_ratings_and_times():
    model = read_model()
    line, minutes = model.formulas.difficulty[2], model.formulas.log_minutes[2]
    seen = [Observed(2, 2, 10.0, line.centres)] * 9
    adjusted = fit_adjustment(model, seen).applied_to(model).formulas
    assert adjusted.difficulty[2].intercept == pytest.approx(0.25 * line.intercept + 0.75 * 2)
    assert adjusted.log_minutes[2].intercept < minutes.intercept - 1
    assert adjusted.difficulty[1] == model.formulas.difficulty[1]
    assert fit_adjustment(model, []).applied_to(model) == model
