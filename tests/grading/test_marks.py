import pytest

from grading.marks import breakdown, final_mark, format_mark
from grading.rules import Penalties
from plman.results import Diagnostic, Game, Outcome

PENALTIES = Penalties()


def game(outcome=Outcome.WON, eaten=3, total=3, **counters):
    return Game(
        outcome=outcome, seed=0, max_moves=50, dots_eaten=eaten, dots_total=total, **counters
    )


TIMED_OUT = game(Outcome.TIME_LIMIT, error=Diagnostic("time_limit", "controller"))


@pytest.mark.parametrize(
    ("games", "warnings", "mark"),
    [
        ([game(collisions=2, failed_attempts=1, erroneous_actions=1, rule_failures=1)], 0, "7.950"),
        ([game(Outcome.MOVE_LIMIT, eaten=2)], 0, "6.166"),
        ([game(collisions=1)] * 3, 1, "9.500"),
        ([game(), game(collisions=1), TIMED_OUT], 0, "6.583"),
        ([game(moves=51)], 0, "10.000"),
        ([game(Outcome.DEAD, eaten=1)], 0, "3.333"),
        ([game(collisions=99), game()], 0, "5.000"),
        ([game(eaten=1)], 99, "0.000"),
        ([], 0, "0.000"),
    ],
)
def test_final_mark(games, warnings, mark):
    assert format_mark(final_mark(games, warnings, PENALTIES)) == mark


@pytest.mark.parametrize(
    ("played", "mark"),
    [
        (game(eaten=6), 10_000),
        (game(eaten=6, collisions=1), 9_750),
        (game(Outcome.DEAD, eaten=-3), 0),
        (game(collisions=-4), 10_000),
        (game(eaten=1, total=0), 10_000),
        (game(Outcome.MOVE_LIMIT, eaten=0, total=0), 0),
        (game(Outcome.NOT_PLAYED), 0),
    ],
)
def test_a_run_stays_between_0_and_10(played, mark):
    assert breakdown(played, PENALTIES).mark == mark
