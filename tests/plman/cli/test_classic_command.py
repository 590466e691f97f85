import json

import pytest

from tests.builders import CORRIDOR, HEADER
from tests.terminals import GO_RIGHT, STUCK, field, plman, write_programs


@pytest.fixture
def run(tmp_path):
    """run(arguments, ...) writes maze.pl and mine.pl, and runs plman through pipes."""

    def run(arguments, **programs):
        write_programs(tmp_path, **programs)
        return plman(tmp_path, *arguments.split())

    return run


@pytest.mark.parametrize(
    "arguments",
    [
        "maze.pl mine.pl -n -m 1",
        "-m 1 maze.pl -n mine.pl",
        "--no-draw --max-movements 1 maze.pl mine.pl do",
        "play maze mine -n -d 5 -m 1",
    ],
)
def test_options_go_anywhere_and_a_lost_game_is_no_error(run, arguments):
    result = run(arguments)
    assert result.returncode == 0
    assert field(result.stdout, "Final Status") == "MAX MOVEMENTS LIMITS REACHED :("
    assert field(result.stdout, "Movements") == "2  (Max: 1)"
    assert field(result.stdout, "Eaten dots") == "2 / 3 (66.67%)"


def test_a_win_on_the_last_move_is_a_win(run):
    assert field(run("maze.pl mine.pl -n -m 2").stdout, "Final Status") == "MAP SOLVED! :)"


def test_the_older_dialect_takes_its_rule(run):
    result = run("maze.pl mine.pl go -n", controller=HEADER + "go :- doAction(move(right)).")
    assert field(result.stdout, "Final Status") == "MAP SOLVED! :)"


def test_a_warning_is_shown_and_the_game_is_played(run):
    result = run("maze.pl mine.pl -n", controller=HEADER + "do(move(right)) :- see(normal, X, _).")
    assert result.stderr.startswith("Warning: controller, line 2")
    assert field(result.stdout, "Final Status") == "MAP SOLVED! :)"


def test_the_engines_own_limit_is_named(run):
    result = run("maze.pl mine.pl -n", controller=STUCK)
    assert "had not ended after 100,000 moves" in result.stderr
    assert field(result.stdout, "Movements") == "100001"


def test_a_pipe_gets_every_message_and_the_last_frame_as_plain_text(run):
    chatty = HEADER + "do(move(right)) :- forall(between(1, 200, N), writeln(N))."
    output = run("maze.pl mine.pl -d 1000", controller=chatty).stdout
    lines = output.splitlines()
    assert (lines[0], lines[599], lines[601]) == ("  1 1", "  3 200", "#   @#")
    assert "\x1b" not in output


def test_paths_may_have_spaces_accents_and_quotes(tmp_path):
    folder = tmp_path / "práctica 1 d'Ana"
    folder.mkdir()
    (folder / "mapa ñ.pl").write_text(CORRIDOR)
    (folder / "solución.pl").write_text(GO_RIGHT)
    played = plman(folder, "mapa ñ", "solución.pl", "-l", "mi año.log")
    assert field(played.stdout, "Final Status") == "MAP SOLVED! :)"
    assert plman(tmp_path, "--replay", f"{folder.name}/mi año.log").stdout == played.stdout


def test_a_narrow_locale_shows_what_it_can(tmp_path):
    write_programs(tmp_path, maze=CORRIDOR.replace("######", "#ñж###"))
    result = plman(tmp_path, "maze.pl", "mine.pl", PYTHONIOENCODING="ascii")
    assert result.stdout.startswith("#??###\n#   @#")


def test_a_log_holds_what_json_reports(run, tmp_path):
    (tmp_path / "log.pl").write_text("c(0, map([[#]])).")
    reported = json.loads(run("maze.pl mine.pl --json --replays --log-file log.pl").stdout)
    log = json.loads((tmp_path / "log.pl").read_text())
    assert log["game"] == {name: reported[name] for name in log["game"]}
    assert (log["versions"], log["maze"]) == (reported["versions"], "maze.pl")


@pytest.mark.parametrize("name", ["mine.pl", "link", "other.pl"])
def test_a_log_never_replaces_a_program(run, tmp_path, name):
    (tmp_path / "other.pl").write_text(GO_RIGHT)
    (tmp_path / "link").symlink_to("mine.pl")
    assert "would replace the program" in run(f"maze.pl mine.pl -n -l {name}").stderr
    assert (tmp_path / name).read_text() == GO_RIGHT


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ("missing.pl mine.pl", 1, "Cannot read the maze missing.pl"),
        ("mine.pl maze.pl", 1, "The maze comes first"),
        ("maze.pl mine.pl -l no/folder.log", 1, "Cannot write the log"),
        ("-r missing.log", 1, "Cannot read missing.log: No such file"),
        ("-r maze.pl", 1, "not a game's log"),
        ("maze.pl", 2, "Give a maze and a controller"),
        ("maze.pl mine.pl -d fast", 2, "not a number of seconds"),
        ("maze.pl mine.pl -d -1", 2, "not a number of seconds"),
        ("maze.pl mine.pl -o game", 2, "no executable is built"),
        ("-t errors.txt maze.pl mine.pl", 2, "add 2> FILE"),
        ("grde maze.pl mine.pl --stage 1", 2, "Did you mean 'grade'?"),
    ],
)
def test_errors_name_their_cause(run, arguments, code, message):
    result = run(arguments)
    assert (result.returncode, result.stdout) == (code, "")
    assert message in result.stderr


def test_a_controller_that_crashes_gives_statistics_and_its_own_exit_code(run):
    result = run("maze.pl mine.pl -n", controller=HEADER + "do(move(D)) :- D is 1 / 0.")
    assert result.returncode == 3
    assert "Division by zero" in result.stderr
    assert field(result.stdout, "Movements") == "0"


def test_help_works_without_optional_dependencies(tmp_path):
    metadata = tmp_path / "extra-1.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Name: extra\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text("[plman.commands]\nextra = absent_module:extra\n")
    usage = plman(tmp_path, PYTHONPATH=str(tmp_path))
    assert usage.returncode == 0
    assert "plman MAZE CONTROLLER [RULE]" in usage.stdout
    assert "Not installed: needs plman[site]" in usage.stdout
    refusal = plman(tmp_path, "extra", "--port", "1", PYTHONPATH=str(tmp_path))
    assert (refusal.returncode, "pip install" in refusal.stderr) == (1, True)


def test_a_game_that_is_not_drawn_imports_nothing_for_drawing(tmp_path):
    write_programs(tmp_path)
    imports = plman(tmp_path, "maze.pl", "mine.pl", "-n", PYTHONPROFILEIMPORTTIME="1").stderr
    modules = {line.split("|")[-1].strip() for line in imports.splitlines()}
    assert "plman.match" in modules
    assert not modules & {"rich", "importlib.metadata", "plman.replay"}
