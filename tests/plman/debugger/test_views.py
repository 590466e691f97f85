import json

import pytest

from plman.debugger import Debugger, differences, rule_from_view, steer
from plman.errors import InputError
from plman.results import Outcome
from tests.builders import CORRIDOR, maze

ROOM = "#####", "#  .#", "# @ #", "#   #", "#####"


def with_object(look):
    properties = "[name('La llave'), description(d), solid(false), static(false)]"
    return maze(
        *ROOM, init=f"createGameEntity({look}, object, 2, 1, inactive, norule, {properties})"
    )


@pytest.mark.parametrize(
    "look",
    ["1", "'1'", "k", "'E'", "'|'", "','", "'\\''", "'\\\\'", "'\"'", "'%'",
     "'ñ'", "''", "'-'", "'Ab c'"],
)  # fmt: skip
@pytest.mark.parametrize("rule", ["do", "r"])
def test_a_rule_made_from_a_view_applies_in_it(sandbox, look, rule):
    board = with_object(look)
    views = [steer(sandbox, board, 1, 50, actions).view for actions in ([], ["get(up)"])]
    assert views[0].near["up"] == [views[1].holding.appearance] == [look]
    made = rule_from_view(views[0], "get(up)", rule=rule) + rule_from_view(views[1], rule=rule)
    traced = Debugger(sandbox, board, made, rule).trace(1, 1)
    assert [turn.clause for turn in traced.turns] == [0, 1]


def test_a_rule_also_looks_at_a_diagonal_that_has_something(sandbox):
    view = steer(sandbox, with_object("k"), 1, 50, ["move(left)"]).view
    assert rule_from_view(view, "move(up)", directions=["left"]) == (
        "do(move(up)) :-\n    see(normal, left, '#'),\n    see(normal, up-right, k).\n"
    )


def test_differences_are_goals_that_hold_in_one_view_each(sandbox):
    before, after = (steer(sandbox, with_object("k"), 1, 50, a).view for a in ([], ["get(up)"]))
    assert differences(before, before) == []
    assert [(d.sensor, d.first, d.second) for d in differences(before, after)] == [
        ("up", "see(normal, up, k)", "see(normal, up, ' ')"),
        ("holding", "not(havingObject)", "havingObject(appearance(k))"),
        ("list up", "see(list, up, [k, '#'])", "see(list, up, [' ', '#'])"),
    ]


def test_steering_gives_the_game_that_a_controller_would(sandbox, play):
    steered = steer(sandbox, CORRIDOR, 1, 50, ["move(right)"] * 9)
    game = play(CORRIDOR, "do(move(right)).")
    assert (steered.outcome, steered.counters()) == (Outcome.WON, game.counters())
    assert json.loads(bytes(steered.replay)) == json.loads(bytes(game.replay))


def test_a_steered_action_is_never_run(sandbox):
    steered = steer(sandbox, CORRIDOR, 1, 50, ["halt"])
    assert (steered.outcome, steered.erroneous_actions) == (None, 1)


@pytest.mark.parametrize("action", ["move(", "X", "", "a" * 201])
def test_steering_refuses_what_is_no_action(sandbox, action):
    with pytest.raises(InputError):
        steer(sandbox, CORRIDOR, 1, 50, ["move(right)", action])
