"""`--engine` and `plman compare`, against a toy that has the original's interface."""

import json

import pytest
from click.testing import CliRunner

from plman.cli import main
from tests.builders import CORRIDOR, script


@pytest.fixture
def plman(stand_in_folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "maze.pl").write_bytes(CORRIDOR.replace("\n", "\r\n").encode("utf-16"))
    (tmp_path / "winner.pl").write_text("do(move(right)).")
    (tmp_path / "bumper.pl").write_text(script("move(right)", "move(up)", *["move(right)"] * 2))
    jobs = [
        {"maze": "maze.pl", "controller": name, "stage": 1}
        for name in ("winner.pl", "missing.pl", "bumper.pl")
    ]
    (tmp_path / "jobs").write_text("\n".join(map(json.dumps, jobs)))
    return lambda line: CliRunner().invoke(main, [*line.split(), "--engine", str(stand_in_folder)])


def results(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_play_says_which_engine_played(plman):
    assert "original-2020" in plman("play maze.pl winner.pl -n").stdout


def test_play_in_a_batch(plman):
    won, missing, bumped = results(plman("play --batch jobs"))
    assert (won["outcome"], missing["fault"], bumped["erroneous_actions"]) == ("won", "job", 1)
    assert won["versions"]["engine"].startswith("original-2020")


def test_grade(plman):
    (marked,) = results(plman("grade maze.pl bumper.pl --stage 1 --json"))
    assert (marked["mark"], len(marked["runs"])) == (9.5, 3)
    assert marked["versions"]["engine"].startswith("original-2020")
    assert [job.get("mark") for job in results(plman("grade --batch jobs"))] == [10, None, 9.5]


def test_compare_agrees(plman):
    done = plman("compare maze.pl winner.pl")
    assert (done.exit_code, done.stdout) == (0, "The engines agree on 1 game, 3 turns in all.\n")


def test_compare_shows_the_first_difference(plman):
    done = plman("compare maze.pl bumper.pl --seed 7")
    assert done.exit_code == 4
    assert "With seed 7, the engines first differ in turn 2." in done.stdout
    assert "collisions:\n  ours      1\n  original  0\n" in done.stdout


def test_compare_in_a_batch(plman):
    done = plman("compare --batch jobs")
    same, missing, different = results(done)
    assert (same["same"], missing["fault"], different["difference"]["turn"]) == (True, "job", 2)
    assert done.exit_code == 4


def test_compare_names_swapped_arguments(plman):
    done = plman("compare winner.pl maze.pl")
    assert done.exit_code == 1
    assert "is a maze, not a controller" in done.output


def test_compare_does_not_pass_a_controller_that_was_stopped(plman, tmp_path):
    (tmp_path / "stopped.pl").write_text("do(move(right)) :- freeze(_, true).")
    done = plman("compare maze.pl stopped.pl")
    assert done.exit_code == 1
    assert "freeze/2" in done.output
