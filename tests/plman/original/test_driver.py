"""The driver and its walls, against a toy that has the original's interface."""

import shutil

import pytest

from plman.errors import ControllerError, InputError, MazeError, SandboxError, WallUnavailable
from plman.match import Match
from plman.original.client import OriginalSandbox
from plman.replay import Frames, read_replay
from plman.results import Ban
from plman.sandbox import client
from tests.builders import CORRIDOR, maze, printed, script

WINNER = "do(move(right))."


@pytest.fixture(scope="module")
def stand_in(stand_in_folder):
    with OriginalSandbox(stand_in_folder) as sandbox:
        yield sandbox


@pytest.fixture
def play(stand_in):
    def play(controller, init="true", *, rule="do", bans=(), extra=""):
        text = maze("######", "#@...#", "######", init=init, extra=extra)
        with Match(stand_in, text, controller, rule, bans) as match:
            return match.play(1, 5, record=True)

    return play


def test_a_game_goes_on_after_giving_way(stand_in):
    with Match(stand_in, CORRIDOR, WINNER) as match:
        zygote = stand_in._zygote.pid
        stand_in.give_way(after_cpu_seconds=1e-6)
        assert match.play(1, 9).outcome == match.play(2, 9).outcome == "won"
    assert stand_in._zygote.pid == zygote


def test_a_game_is_played_counted_and_recorded(play):
    game = play(script("move(right)", "dance", *["move(right)"] * 2, watch="write(hi)"))
    assert (game.outcome, game.dots_eaten, game.moves, game.erroneous_actions) == ("won", 3, 4, 1)
    rows = [frame.rows()[1] for frame in Frames(read_replay(game.replay))]
    assert rows == ["#@...#", "# @..#", "# @..#", "#  @.#", "#   @#"]
    assert printed(game) == "hi" * 4


def test_each_game_of_a_match_starts_afresh(stand_in):
    with Match(stand_in, CORRIDOR, script("dance", *["move(right)"] * 3)) as match:
        assert [match.play(seed, 9).moves for seed in range(3)] == [4, 4, 4]


def test_a_stopped_controller_keeps_its_counters_without_a_replay(stand_in):
    with Match(stand_in, CORRIDOR, script("move(right)", "dance", "_")) as match:
        game = match.play(1, 9)
    assert (game.outcome, game.dots_eaten, game.erroneous_actions) == ("error", 1, 1)


def test_results_name_the_engine(stand_in):
    assert stand_in.versions()[0].startswith("original-2020+")


def test_only_a_maze_that_draws_is_random(play):
    assert not play(WINNER).random
    assert play(WINNER, "_ is random(9)").random


def test_a_win_on_the_last_turn_allowed_is_a_win(play):
    assert play(script(*["dance"] * 3, *["move(right)"] * 3)).outcome == "won"
    assert play("do(dance).").outcome == "move_limit"


@pytest.mark.parametrize(
    ("rule", "eaten", "failures"),
    [("r :- doAction(move(right)), fail.", 3, 3), ("r.", 0, 0), ("r :- fail.", 0, 6)],
)
def test_the_older_dialect(play, rule, eaten, failures):
    game = play(rule, rule="r")
    assert (game.dots_eaten, game.rule_failures) == (eaten, failures)


def test_the_sensors_are_the_originals(play):
    game = play("do(move(right)) :- see(M, right, W), contarApariencias(_, [#], N), write(M-W-N).")
    assert printed(game).startswith("normal-('.')-1")


@pytest.mark.parametrize(
    "goal", ["'pl-man':dotEaten", "G = 'pl-man':dotEaten, call(G)", "driver:assert(chosen(x)), a:b"]
)
def test_a_controller_cannot_reach_the_engine(play, goal):
    game = play(f"do(dance) :- {goal}.")
    assert (game.outcome, game.dots_eaten, game.error.line) == ("forbidden", 0, 1)


def test_bans_hold(play):
    with pytest.raises(ControllerError):
        play("do(move(right)) :- see(list, _, _).", bans=[Ban.LIST_SENSOR])
    game = play("do(move(right)) :- M = list, see(M, _, _).", bans=[Ban.LIST_SENSOR])
    assert game.outcome == "forbidden"


def test_a_result_that_depends_on_the_controllers_presence_is_refused(play):
    with pytest.raises(MazeError, match="another result"):
        play(WINNER, "(controller:entry_point(_) -> dotEaten ; true)")


def test_a_maze_that_the_original_refuses_is_the_mazes_fault(play):
    for init in ("fail", "abort"):
        with pytest.raises(MazeError, match="gave up"):
            play(WINNER, init)
    assert play(WINNER).outcome == "won"


def test_only_the_game_and_prologs_library_can_be_read(play, tmp_path):
    other = tmp_path / "other.pl"
    other.write_text("fact.")
    assert play(WINNER, "open('pl-man-game/main.pl', read, _), use_module(library(heaps))").moves
    with pytest.raises(MazeError, match="permission_error"):
        play(WINNER, f"open('{other}', read, _)")


def test_nothing_can_be_written(stand_in_folder, tmp_path):
    folder = shutil.copytree(stand_in_folder, tmp_path / "a copy, é")
    text = maze("####", "#@.#", "####", init="open('pl-man-game/main.pl', write, _)")
    with (
        OriginalSandbox(folder / "pl-man-game") as sandbox,
        pytest.raises(MazeError, match="permission_error"),
    ):
        Match(sandbox, text, WINNER).play(1, 5)
    assert (folder / "pl-man-game" / "main.pl").stat().st_size > 0


def test_the_engine_is_confined_while_it_loads(tmp_path):
    (tmp_path / "pl-man-game").mkdir()
    (tmp_path / "pl-man-game" / "main.pl").write_text(
        ":- module(old, []). :- ignore(catch(open(made, write, _), _, true))."
    )
    with OriginalSandbox(tmp_path) as sandbox, pytest.raises(SandboxError, match="not PLMan 2020"):
        sandbox.versions()
    assert not (tmp_path / "made").exists()


def test_it_refuses_to_run_without_landlock(stand_in_folder, monkeypatch):
    disabled = "import landlock; landlock.Ruleset.apply = lambda self: None\n__import__("
    monkeypatch.setattr(
        client, "_START_ZYGOTE", client._START_ZYGOTE.replace("__import__(", disabled)
    )
    with OriginalSandbox(stand_in_folder) as sandbox, pytest.raises(WallUnavailable, match="Landl"):
        Match(sandbox, CORRIDOR, WINNER)


def test_a_folder_without_the_game_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"no pl-man-game/main\.pl"):
        OriginalSandbox(tmp_path)
