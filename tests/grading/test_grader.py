import pytest

from grading.grader import grade
from grading.rules import STAGES
from plman.errors import MazeError
from plman.match import Match
from tests.builders import CORRIDOR, maze

WINNER = "do(move(right))."
RANDOM_START = maze("#@....#").replace(
    "pacman_start(1, 0)", "pacman_start(X, 0) :- X is 1 + random(4)"
)


def test_a_clean_win_gets_full_marks_in_every_run(sandbox):
    marked = grade(sandbox, CORRIDOR, WINNER, STAGES[2], seed=1)
    assert marked.thousandths == 10_000
    assert [run.outcome for run in marked.runs] == ["won"] * 5
    assert len({run.seed for run in marked.runs}) == 5
    assert marked.versions.prolog.startswith("9.")


def test_each_warning_costs_a_quarter(sandbox):
    assert grade(sandbox, CORRIDOR, WINNER + " a(X). b(Y).", STAGES[1], 1).thousandths == 9_500


def test_a_win_on_the_last_turn_is_not_penalised(sandbox):
    marked = grade(sandbox, maze("#@" + "." * 51 + "#"), WINNER, STAGES[0], 1)
    assert (marked.runs[0].moves, marked.thousandths) == (51, 10_000)


def test_a_controller_that_does_not_load_gets_0_and_no_runs(sandbox):
    marked = grade(sandbox, CORRIDOR, "do(move(right)", STAGES[1], 1)
    assert (marked.thousandths, marked.runs, len(marked.errors)) == (0, [], 1)


def test_an_exception_loses_the_dots_eaten(sandbox):
    controller = "do(move(right)) :- see(normal, left, #). do(_) :- nothing."
    marked = grade(sandbox, CORRIDOR, controller, STAGES[1], 1)
    assert (marked.thousandths, marked.runs[0].dots_eaten, len(marked.errors)) == (0, 1, 1)


def test_the_runs_after_two_limits_are_not_played(sandbox):
    marked = grade(sandbox, RANDOM_START, "do(A) :- do(A).", STAGES[2], 1)
    assert [run.outcome for run in marked.runs] == ["inference_limit"] * 2 + ["not_played"] * 3


def test_a_faulty_maze_gives_no_mark(sandbox):
    with pytest.raises(MazeError):
        grade(sandbox, maze("@.", init="nothing"), WINNER, STAGES[1], 1)


def test_the_seed_reproduces_the_mark_and_each_runs_seed_its_game(sandbox):
    first, again, other = (grade(sandbox, RANDOM_START, WINNER, STAGES[3], s) for s in (7, 7, 8))
    assert first == again
    assert [run.moves for run in first.runs] != [run.moves for run in other.runs]
    with Match(sandbox, RANDOM_START, WINNER) as match:
        for run in reversed(first.runs):
            assert match.play(run.seed, run.max_moves, record=True) == run


def test_a_random_controller_is_played_in_each_run(sandbox):
    controller = "do(move(D)) :- random_member(D, [right, none])."
    marked = grade(sandbox, CORRIDOR, controller, STAGES[3], 1)
    assert len({run.moves for run in marked.runs}) > 1


@pytest.mark.parametrize(
    "remember",
    [
        "\\+ current_predicate(seen_it/0), assert(seen_it)",
        "retract(fresh)",
        "flag(games, 0, 1)",
        "catch((nb_getval(k, _), fail), _, nb_setval(k, 1))",
        "current_predicate(fixed/0), abolish(fixed/0)",
    ],
)
def test_no_run_remembers_another(sandbox, remember):
    controller = f"""
    :- dynamic fresh/0.
    fresh. fixed.
    do(move(right)) :- random(_), ( see(normal, left, #) -> {remember} ; true ).
    """
    assert grade(sandbox, CORRIDOR, controller, STAGES[1], 1).thousandths == 10_000
