"""Times this engine beside the original PLMan, in one run and on one core.

    python benchmarks/engine.py ORIGINAL [--jobs JOBS]

ORIGINAL is a PLMan 2020 folder. JOBS is a file for `plman grade --batch`; the shipped mazes and
their reference controllers are used without it. `swipl` and `plman` must be on PATH.
"""

import itertools
import json
import os
import resource
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from msgspec import structs

from grading.grader import grade, run_seed
from grading.rules import STAGES
from plman.mazes.catalogue import shipped_mazes
from plman.sandbox import Sandbox
from plman.sources import read_program

Job = dict[str, Any]
LONG_GAME = 20_000
HEADER = ":- use_module('pl-man-game/main').\n"

# As students write them: a list of sensor patterns. It circles the maze's edge for ever.
CIRCLER = (
    HEADER
    + """
do(move(none))  :- see(normal, right, 'E'), see(normal, up, 'E').
do(get(down))   :- see(normal, down, k), not(havingObject).
do(use(left))   :- havingObject(appearance(k)), see(normal, left, '|').
do(move(right)) :- see(normal, up, '#'), not(see(normal, right, '#')).
do(move(down))  :- see(normal, right, '#'), not(see(normal, down, '#')).
do(move(left))  :- see(normal, down, '#'), not(see(normal, left, '#')).
do(move(up))    :- see(normal, left, '#').
"""
)


def arena(width: int, height: int, patrols: int, archers: int) -> str:
    """An open room of dots whose enemies keep off the edge."""
    rows = ["#" * width, *["#" + "." * (width - 2) + "#"] * (height - 2), "#" * width]
    goals = ["addSolidObject('#')"]
    for n in range(patrols):
        x, y = 3 + n // (height - 6), 3 + n % (height - 6)
        goals += [
            f"createGameEntity(P{n}, 'E', mortal, {x}, {y}, active, entitySequentialMovement, 0)",
            f"entitySequentialMovement(init, P{n}, [r, r, r, r, l, l, l, l], [])",
        ]
    for n in range(archers):
        goals += [
            f"createGameEntity(A{n}, ')', object, 3, {3 + n}, active, automaticArcher, 0)",
            f"automaticArcher(init, A{n}, ['@'], right, 5, [continuous])",
            f"setDCellContent(12, {3 + n}, '#')",
        ]
    return f"""map_format_version(1.1).
load_behaviour(entitySequentialMovement).
load_behaviour(automaticArcher).
map({rows}).
num_dots({width * height}).
pacman_start(1, 1).
initMap :- {", ".join(goals)}.
"""


def seconds(command: list[str], folder: Path) -> tuple[float, str]:
    """The CPU time of a command and all its children, and what it printed."""

    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    done = subprocess.run(
        command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, check=False
    )
    return spent() - before, done.stdout.decode(errors="replace")


def original_game(folder: Path, seed: int, max_moves: int, *, log: bool) -> tuple[float, str]:
    options = f"eval(true), drawing(false), max_moves({max_moves})"
    options += ", log_file('game.log')" if log else ""
    goal = f"set_random(seed({seed})), play('maze.pl', do, 0, [{options}])"
    return seconds(["swipl", "-g", goal, "-t", "halt", "controller.pl"], folder)


def submissions(folder: Path, jobs: list[Job]) -> None:
    click.echo(
        "\nA whole submission, replays recorded (CPU ms)\nstage  jobs  original  ours  ratio"
    )
    by_stage = {str(n): [job for job in jobs if job["stage"] == n] for n in STAGES}
    totals: dict[str, float] = {}
    for label, chosen in {**by_stage, "all": jobs}.items():
        if not chosen:
            continue
        totals[label] = sum(
            totals.values() if label == "all" else (original_grade(folder, job) for job in chosen)
        )
        (folder / "jobs.jsonl").write_text("".join(json.dumps(job) + "\n" for job in chosen))
        ours, output = seconds(["plman", "grade", "--batch", "jobs.jsonl", "--replays"], folder)
        assert output.count("\n") == len(chosen)
        each = 1000 / len(chosen)
        click.echo(
            f"{label:>5} {len(chosen):5} {totals[label] * each:9.0f} {ours * each:5.1f}"
            f" {totals[label] / ours:5.1f}x"
        )


def original_grade(folder: Path, job: Job) -> float:
    shutil.copy(job["maze"], folder / "maze.pl")
    shutil.copy(job["controller"], folder / "controller.pl")
    rules = STAGES[job["stage"]]
    return sum(
        original_game(folder, run_seed(job["seed"], run), rules.max_moves, log=True)[0]
        for run in range(rules.runs)
    )


def turns(folder: Path) -> None:
    click.echo("\nA turn (CPU µs)\n   size  patrols  archers  original   ours  ratio")
    (folder / "controller.pl").write_text(CIRCLER)

    def original(moves: int) -> float:
        spent, output = original_game(folder, 1, moves, log=False)
        assert f" {moves + 1} " in output
        return spent

    def ours(moves: int) -> float:
        command = ["plman", "play", "maze.pl", "controller.pl", "--json", "-m", str(moves)]
        spent, output = seconds(command, folder)
        assert json.loads(output)["moves"] == moves + 1
        return spent

    for width, height, patrols, archers in (
        *((20, 12, 0, 0), (20, 12, 4, 0), (20, 12, 4, 2)),
        *((64, 38, 4, 2), (200, 200, 4, 2), (200, 200, 50, 10)),
    ):
        (folder / "maze.pl").write_text(arena(width, height, patrols, archers))
        moves = LONG_GAME * 4 // max(4, patrols)
        theirs, mine = per_turn(original, moves), per_turn(ours, 5 * moves)
        click.echo(
            f"{f'{width}x{height}':>7} {patrols:8} {archers:8} {theirs:9.1f} {mine:6.1f}"
            f" {theirs / mine:5.1f}x"
        )


def per_turn(game: Callable[[int], float], moves: int) -> float:
    short, long = (min(game(length) for _ in range(3)) for length in (1, moves + 1))
    return (long - short) / moves * 1e6


def cold_start(folder: Path) -> None:
    (folder / "maze.pl").write_text(arena(20, 12, 4, 0))
    (folder / "controller.pl").write_text(CIRCLER)
    arguments = ["maze.pl", "controller.pl", "-n", "-m", "100"]
    samples: dict[str, list[float]] = {"original": [], "ours": []}
    for _ in range(21):
        for name, command in (("original", ["bash", "plman"]), ("ours", ["plman", "play"])):
            start = time.perf_counter()
            _, output = seconds([*command, *arguments], folder)
            samples[name].append(time.perf_counter() - start)
            assert "101" in output
    theirs, mine = (statistics.median(times) * 1000 for times in samples.values())
    click.echo(f"\nA cold start (median wall ms, all cores)\n{theirs:.0f} {mine:.0f}", nl=False)
    click.echo(f" {theirs / mine:.1f}x")


def memory(jobs: list[Job]) -> None:
    click.echo("\nA worker's resident memory (MiB)\nsubmissions  caller  zygote")
    with Sandbox() as sandbox:
        for count, job in zip(range(1, 10_001), itertools.cycle(jobs), strict=False):
            programs = (
                read_program(job["maze"], "maze"),
                read_program(job["controller"], "controller"),
            )
            grade(sandbox, *programs, structs.replace(STAGES[job["stage"]], runs=1), seed=count)
            if count in (100, 1000, 10_000):
                zygote = Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()[-1]
                click.echo(f"{count:11} {resident('self'):7.1f} {resident(zygote):7.1f}")


def resident(process: str) -> float:
    pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
    return pages * resource.getpagesize() / 2**20


def shipped_jobs() -> list[Job]:
    root = Path(__file__).resolve().parent.parent
    return [
        {
            "maze": str(root / "mazes" / f"{card.name}.pl"),
            "controller": str(root / "tests" / "solutions" / f"{card.name}.pl"),
            "stage": card.stage,
        }
        for card in shipped_mazes()
    ]


@click.command(help=__doc__)
@click.argument("original", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--jobs", "jobs_file", type=click.Path(exists=True, path_type=Path))
@click.option("--only", type=click.Choice(["start", "turns", "submissions", "memory"]))
def main(original: Path, jobs_file: Path | None, only: str | None) -> None:
    lines = jobs_file.read_text().splitlines() if jobs_file else []
    jobs = [json.loads(line) for line in lines] or shipped_jobs()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(original, Path(scratch) / "original"))
        if only in (None, "start"):
            cold_start(folder)
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
        if only in (None, "turns"):
            turns(folder)
        if only in (None, "submissions"):
            submissions(folder, [{"seed": 1, **job} for job in jobs])
        if only in (None, "memory"):
            memory(jobs)


if __name__ == "__main__":
    main()
