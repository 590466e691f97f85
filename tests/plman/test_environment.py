import json

import numpy as np
import pytest

from plman.environment import Environment, HeldObject, Sound
from plman.errors import InputError, MazeError
from tests.builders import CORRIDOR, maze, script, turns

RANDOM = maze(
    "######",
    "#@...#",
    "#....#",
    "######",
    init="createGameEntity(G, 'E', mortal, rnd(3, 4), 2, active, entitySequentialMovement, 0),"
    " entitySequentialMovement(init, G, [x], [no_repeat_moves])",
)


def test_steps_through_a_game():
    with Environment(CORRIDOR) as environment:
        state = environment.reset(seed=1)
        assert state.observation.near["right"] == ["."]
        assert state.observation.near["up-left"] == ["#"]
        assert state.observation.rays["right"] == [".", ".", ".", "#"]
        assert environment.step("move(up)").collisions == 1
        assert environment.step(None).rule_failures == 1
        states = [environment.step("move(right)") for _ in range(3)]
        assert [state.outcome for state in states] == [None, None, "won"]
        assert states[-1].terminated
        assert environment.observe() == states[-1].observation
        with pytest.raises(InputError, match="over"):
            environment.step("move(left)")


def test_the_move_limit_truncates():
    with Environment(CORRIDOR) as environment:
        environment.reset(max_moves=1)
        assert not environment.step("move(none)").truncated
        state = environment.step("move(none)")
        assert (state.truncated, state.terminated) == (True, False)


def test_stepping_gives_the_game_that_a_controller_would(play):
    actions = ["move(none)", "get(up)", "move(right)", "say(hello)", "move(left)", "endGame"]
    with Environment(RANDOM) as environment:
        for seed in range(5):
            state = environment.reset(seed, 50, record=True)
            for action in actions:
                state = state if state.outcome else environment.step(action)
            game = play(RANDOM, script(*actions), seed=seed)
            assert json.loads(environment.replay())["turns"] == turns(game)


def test_observes_the_hand_sounds_and_the_open_edge():
    talking = maze(
        "@ .",
        init="createGameEntity(7, object, 1, 0, active, talk, data(key, no, no, norule, key))",
        extra="talk(Id) :- doAction(Id, say(hello)).",
    )
    with Environment(talking) as environment:
        environment.reset()
        seen = environment.step("move(none)").observation
        assert (seen.near["right"], seen.near["left"], seen.rays["left"]) == ([7], [], None)
        assert seen.sounds == [Sound("key", "object", "hello")]
        assert environment.step("get(right)").observation.holding == HeldObject(7, "key")


def test_an_action_is_data_and_a_bad_one_loses_nothing():
    with Environment(CORRIDOR) as environment:
        with pytest.raises(InputError, match="reset"):
            environment.step("move(right)")
        environment.reset()
        assert environment.step("halt").erroneous_actions == 1
        with pytest.raises(InputError, match="not an action"):
            environment.step("move(")
        assert environment.step("move(right)").moves == 2


def test_a_fault_of_the_maze_ends_one_game():
    faulty = maze(
        "#@..#",
        init="createGameEntity(x, object, 0, 0, active, tick, 0)",
        extra="tick(_) :- playerStats(get(movements(1))), nothing.",
    )
    with Environment(faulty) as environment:
        environment.reset()
        environment.step("move(none)")
        with pytest.raises(MazeError, match="nothing/0"):
            environment.step("move(none)")
        assert environment.reset().moves == 0


def test_two_environments_do_not_meet(tmp_path):
    path = tmp_path / "pasillo ñ.pl"
    path.write_text(CORRIDOR, "utf-16")
    with Environment.from_file(path) as first, Environment(RANDOM) as second:
        first.reset()
        second.reset()
        assert (first.step("move(right)").dots_total, second.step("move(up)").dots_total) == (3, 7)


def test_numpy_values_are_as_good_as_pythons():
    with Environment(CORRIDOR) as environment:
        environment.reset(np.int64(1), np.int32(9))
        with pytest.raises(InputError):
            environment.step(object())
        assert environment.step(np.str_("move(right)")).dots_eaten == 1
