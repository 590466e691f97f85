import json
import termios

import pytest

from tests.builders import HEADER, maze, script
from tests.terminals import STUCK, Terminal, field, plman, write_programs

ESCAPE, LEFT, UP, HOME, END = "\x1b", "\x1b[D", "\x1b[A", "\x1b[H", "\x1b[F"
LONG = maze("#" * 14, "#@" + "." * 11 + "#", "#" * 14)


@pytest.fixture
def start(tmp_path):
    """start(arguments, ...) writes maze.pl and mine.pl, and runs plman in a terminal."""
    started = []

    def start(arguments="maze.pl mine.pl", size=(24, 80), **programs):
        write_programs(tmp_path, **programs)
        started.append(Terminal(tmp_path, f"plman {arguments}", *size))
        return started[-1]

    yield start
    for terminal in started:
        terminal.process.close(force=True)


def test_each_key_plays_a_move_and_x_gives_the_statistics(start):
    game = start().shows("#@...#", "Move 0")
    assert (game.cell("@").fg, game.cell("@").bold) == ("brown", True)
    game.press("x").shows("# @..#", "Dots 1/3")
    game.press("ñ").shows("#  @.#")
    game.press(LEFT).shows("# @..#")
    game.press("\r 7z").shows("#   @#", "MAP SOLVED", "Move 3")
    assert game.press("X").exit_code() == 0
    assert field(game.output, "Eaten dots") == "3 / 3 (100%)"


def test_escape_stops_the_game_and_its_log_there(start, tmp_path):
    game = start("maze.pl mine.pl -l game.log", maze=LONG).shows("Move 0")
    game.press("aaao").shows("Move 2")
    assert game.press(ESCAPE).exit_code() == 0
    assert "STOPPED FROM THE KEYBOARD" in game.output
    assert field(game.output, "Movements") == "3"
    again = plman(tmp_path, "-r", "game.log").stdout
    assert "#   @........#" in again
    assert field(again, "Eaten dots") == "3 / 11 (27.27%)"


def test_ctrl_c_keeps_the_log_and_restores_the_terminal(start, tmp_path):
    game = start("maze.pl mine.pl -l game.log", maze=LONG).shows("Move 0")
    assert not game.process.getecho()
    game.press("a").shows("Move 1")
    assert game.press("\x03").exit_code() == 1
    assert termios.tcgetattr(game.process.child_fd)[3] & termios.ICANON
    assert game.process.getecho()
    assert not game.screen.cursor.hidden
    assert json.loads((tmp_path / "game.log").read_text())["game"]["moves"] == 1


def test_a_delay_plays_by_itself(start):
    game = start("-d .01 maze.pl mine.pl").shows("MAP SOLVED", "X statistics")
    assert game.press("x").exit_code() == 0


def test_space_pauses_a_timed_game(start):
    game = start("maze.pl mine.pl --delay 1000").shows("Move 0", "Space pause")
    game.press(" ").shows("Space play")
    game.press("a").shows("Move 1")


@pytest.mark.parametrize("options", ["", "-d 0,01"])
def test_without_a_keyboard_the_game_runs_to_its_end(start, options):
    game = start(f"maze.pl mine.pl {options} </dev/null")
    assert game.exit_code() == 0
    assert field(game.output, "Movements") == "3"


def test_the_view_follows_the_player_and_the_terminals_size(start):
    rows = ["#" + "." * 98 + "#"] * 60
    rows[50] = "#" + "." * 86 + "@...Z......" + ".#"
    game = start(maze=maze(*rows)).shows("@...Z.......#│", "Move 0")
    assert "│#" not in game.text
    game.resize(70, 150).shows("│" + rows[50] + "│")


def test_a_tiny_terminal_still_plays(start):
    game = start(size=(4, 12)).shows("Move 0")
    assert game.press(END + "x").exit_code() == 0


def test_the_pane_holds_warnings_output_and_penalties(start):
    game = start(
        maze=maze("#@..#", init="writeln(welcome)"),
        controller=HEADER + "do(move(left)) :- writeln('[bold]hi'), see(normal, here, Unused).",
    )
    game.shows("Warning: controller, line 2", "0 welcome")
    game.press("a").shows("1 [bold]hi", "1 Collision: move(left)", "Collisions 1")


def test_messages_scroll(start):
    chatty = HEADER + "do(move(right)) :- forall(between(1, 30, N), writeln(line(N)))."
    game = start(controller=chatty).shows("Move 0").press("a").shows("line(30)")
    assert "line(1)" not in game.text
    game.press(UP * 40).shows("line(1)", "scrolled")


@pytest.mark.parametrize("options", ["-d 0", "", "-n", "--json --replays"])
def test_control_characters_never_reach_the_terminal(start, options):
    nasty = r"'\e]0;x\a\x9b\31m\x202e\'"
    thing = f"createGameEntity('\\a', object, 2, 0, inactive, norule, [name({nasty})])"
    game = start(
        f"maze.pl mine.pl {options} </dev/null",
        maze=maze("#@ .#", init=f"{thing}, write({nasty})"),
        controller=script("get(right)", f"say({nasty})", nasty, watch=f"write({nasty})"),
    )
    assert game.exit_code() == 0
    assert not any(code in game.output for code in ("\x1b]", "\a", "\x9b"))
    assert options == "-n" or "]0;x" in game.output


def test_a_stuck_controller_is_drawn_past_the_first_limit(start):
    game = start("maze.pl mine.pl -m 5000", controller=STUCK).shows("Move 0")
    game.press("a" * 600).shows("Move 600")
    assert "LIMITS REACHED" not in game.text
    game.press(END).shows("Move 5001", "MAX MOVEMENTS LIMITS REACHED")


def test_a_controllers_error_ends_the_game_with_its_place(start):
    game = start(controller=HEADER + "do(move(right)) :- mistyped.").shows("Move 0")
    game.press("a").shows("Error: controller, line 2", "THE CONTROLLER WAS STOPPED")
    assert game.press("x").exit_code() == 3


def test_a_replay_goes_both_ways_by_the_step_size(start, tmp_path):
    write_programs(tmp_path, maze=LONG)
    plman(tmp_path, "maze.pl", "mine.pl", "-n", "-l", "game.log")
    replay = start("-r game.log").shows("Move 0/11")
    replay.press("zp").shows("Move 1/11", "# @..........#")
    replay.press("4PP").shows("Move 9/11", "step (4)")
    replay.press("p").shows("Move 11/11", "MAP SOLVED")
    replay.press("o").shows("Move 7/11", "#       @....#", "Dots 7/11")
    assert "MAP SOLVED" not in replay.text
    replay.press(HOME + "o").shows("Move 0/11", "#@...........#")
    assert replay.press(ESCAPE).exit_code() == 0


def test_the_originals_log_is_replayed(start, tmp_path):
    (tmp_path / "old.log").write_text(
        "c(0, map([[#,' ','.',#]])).\nc(0, cge(0,pacman,l(1,0),ap(@,normal,default,default))).\n"
        "c(0, sneeze(0)).\nc(0, w(hello)).\nc(0, um(2,0,' ')).\nc(0, me(0,2,0)).\n"
    )
    replay = start("-r old.log").shows("#@.#", "Skipped 1 line")
    replay.press("p").shows("# @#", "hello", "END OF THE LOG", "Dots 1/1")
    assert replay.press(ESCAPE).exit_code() == 0
