"""The command contract of `play` and `grade`, through the installed command."""

import json
import subprocess

import pytest

from tests.builders import CORRIDOR, HEADER

COUNTERS = {
    "outcome": "won",
    "dots_eaten": 3,
    "dots_total": 3,
    "moves": 3,
    "collisions": 0,
    "failed_attempts": 0,
    "erroneous_actions": 0,
    "rule_failures": 0,
}


@pytest.fixture
def plman(tmp_path):
    (tmp_path / "el pasillo.pl").write_text(CORRIDOR)
    (tmp_path / "solución.pl").write_text(HEADER + "do(move(right)).", "utf-16")
    (tmp_path / "older.pl").write_text(HEADER + "r :- doAction(move(right)).")
    (tmp_path / "broken.pl").write_text(HEADER + "do(move(right)")
    (tmp_path / "scan.pdf").write_bytes(b"%PDF-1.4\n\x00")

    def plman(*arguments, jobs=None):
        if jobs:
            lines = [job if isinstance(job, str) else json.dumps(job) for job in jobs]
            (tmp_path / "jobs.jsonl").write_text("\r\n".join(lines) + "\r\n\r\n", "utf-8-sig")
            arguments += ("--batch", "jobs.jsonl")
        return subprocess.run(["plman", *arguments], cwd=tmp_path, capture_output=True, text=True)

    return plman


def job(controller="solución.pl", **keys):
    return {"maze": "el pasillo.pl", "controller": controller, **keys}


def test_play_prints_a_game(plman):
    done = plman("play", "el pasillo.pl", "older.pl", "r", "--seed", "4", "-m", "9", "--json")
    assert done.returncode == 0
    assert json.loads(done.stdout).items() >= {**COUNTERS, "seed": 4, "max_moves": 9}.items()


def test_grade_prints_a_mark_and_how_to_reproduce_it(plman):
    done = plman("grade", "el pasillo.pl", "solución.pl", "--stage", "1", "--json")
    result = json.loads(done.stdout)
    assert (result["mark"], result["errors"], result["warnings"]) == (10, [], [])
    assert [run.items() >= COUNTERS.items() for run in result["runs"]] == [True] * 3
    assert set(result["versions"]) == {"engine", "prolog"}
    seed = str(result["seed"])
    again = plman("grade", "el pasillo.pl", "solución.pl", "--stage", "1", "--seed", seed, "--json")
    assert json.loads(again.stdout) == result


def test_grade_explains_itself_without_json(plman):
    done = plman("grade", "el pasillo.pl", "broken.pl", "--stage", "0")
    assert done.returncode == 0
    assert "line 2" in done.stdout
    assert "Mark: 0.000" in done.stdout


def test_swapped_files_are_named_as_such(plman):
    done = plman("grade", "solución.pl", "el pasillo.pl", "--stage", "0")
    assert done.returncode == 1
    assert "The maze comes first" in done.stderr


def test_a_batch_of_marks_keeps_its_order_past_failures(plman):
    jobs = [
        job(stage=0),
        job("broken.pl", stage=1),
        job("scan.pdf", stage=1),
        job("missing.pl", stage=1),
        job(stage=5),
        {**job(stage=1), "maze": "broken.pl"},
        "not json",
        job(stage=1, sed=3),
        job("older", rule="r", stage=2, seed=3, student="Ana"),
    ]
    done = plman("grade", jobs=jobs)
    results = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(result.get("mark"), result.get("fault")) for result in results] == [
        *((10, None), (0, "controller"), (0, "controller")),
        *((None, "job"), (None, "job"), (None, "maze"), (None, "job"), (None, "job")),
        (10, None),
    ]
    assert all(result["error"] for result in results[1:-1])
    assert results[-1]["seed"] == 3


def test_a_batch_of_games_is_the_same_on_any_number_of_workers(plman):
    jobs = [job(seed=n, max_moves=n % 3) for n in range(20)] + [job(seed=1, max_moves=-1)]
    one, many = (plman("play", "--workers", n, jobs=jobs).stdout for n in "13")
    assert one == many
    results = [json.loads(line) for line in one.splitlines()]
    assert [result["moves"] for result in results[:3]] == [3, 2, 3]
    assert results[-1]["fault"] == "job"
