import json
import subprocess

import pytest

from tests.builders import maze

DRAWING = "#####\n#@..#\n#####\n"


@pytest.fixture
def plman_maze(tmp_path):
    (tmp_path / "hall.txt").write_text(DRAWING)
    (tmp_path / "right.pl").write_text("do(move(right)).")

    def plman_maze(*arguments):
        command = ["plman", "maze", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    return plman_maze


def test_a_drawing_is_converted_shown_and_proved(plman_maze, tmp_path):
    assert plman_maze("convert", "hall.txt", "-o", "hall.pl").returncode == 0
    assert plman_maze("convert", "hall.txt").stdout == (tmp_path / "hall.pl").read_text()
    assert plman_maze("show", "hall.pl").stdout == DRAWING
    plman_maze("show", "hall.pl", "--png", "hall.png")
    assert (tmp_path / "hall.png").read_bytes().startswith(b"\x89PNG")
    checked = plman_maze("check", "hall.pl", "right.pl", "--stage", "0", "--json")
    assert checked.returncode == 0
    assert json.loads(checked.stdout) == {
        "errors": [],
        "warnings": [],
        "proof": {"games": 1, "clean_wins": 1, "most_moves": 2},
    }


def test_only_an_error_fails_the_check(plman_maze, tmp_path):
    (tmp_path / "open.pl").write_text(maze("@.."))
    warned, failed = plman_maze("check", "open.pl"), plman_maze("check", "right.pl")
    assert (warned.returncode, failed.returncode) == (0, 1)
    assert warned.stdout.startswith("Warning: maze: The player can walk off the map from (0,0).")
    assert "is a controller, not a maze" in failed.stdout


def test_no_program_is_overwritten(plman_maze, tmp_path):
    assert "File exists" in plman_maze("convert", "hall.txt", "-o", "right.pl").stderr
    assert "must end in .png" in plman_maze("show", "hall.pl", "--png", "right.pl").stderr
    assert (tmp_path / "right.pl").read_text() == "do(move(right))."
