import pytest

from predictor.curves import Curve, constant_similarity, similarity

# A student's marks out of 10 by minute, in an hour. The third submission is worse than the second.
STUDENT = Curve.from_history([(45, 10), (15, 5), (30, 2)], total_effort=60, top_score=10)


def test_easiness_is_the_best_score_so_far():
    assert STUDENT.easiness([0, 0.24, 0.25, 0.6, 0.75, 1]).tolist() == [0, 0, 0.5, 0.5, 1, 1]


def test_difficulty_is_one_less_the_mean_easiness():
    assert STUDENT.difficulty([0, 0.25, 0.5, 1]) == pytest.approx([1, 1, 0.75, 0.5])


def test_a_maze_won_at_once_has_no_difficulty():
    assert Curve.from_history([(0, 1)], 10).difficulty([0, 0.5, 1]).tolist() == [0, 0, 0]


def test_no_history_is_as_hard_as_can_be():
    assert Curve.from_history([], 10).difficulty(1) == 1


def test_later_work_is_left_out_and_scores_are_capped():
    assert Curve.from_history([(5, 3), (11, 9)], 10, top_score=2) == Curve((0, 0.5), (0, 1))


def test_a_history_needs_some_effort():
    with pytest.raises(ValueError, match="positive"):
        Curve.from_history([(0, 1)], 0)


def test_effort_to_reach_a_score():
    assert [STUDENT.effort_to_reach(score) for score in (0.5, 0.6, 1.1)] == [0.25, 0.75, None]


def test_the_mean_of_curves_steps_where_any_of_them_does():
    mean = Curve.mean([STUDENT, Curve((0, 0.5), (0, 1))])
    assert mean == Curve((0, 0.25, 0.5, 0.75), (0, 0.25, 0.75, 1))


def test_similarity_is_one_less_the_area_between_difficulties():
    easy, hard = Curve((0,), (1,)), Curve((0,), (0,))
    assert (similarity(STUDENT, STUDENT), similarity(easy, hard)) == (1, 0)
    # The integral of 1 - 1/(2t) from 1/2 to 1 is (1 - ln 2) / 2.
    assert similarity(Curve((0, 0.5), (0, 1)), hard) == pytest.approx(1 - 0.15343, abs=1e-4)


def test_a_flat_line_is_a_strong_baseline():
    assert 0.8 < constant_similarity(STUDENT) < 1
