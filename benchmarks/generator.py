"""Measure generated mazes: the figures of docs/generator.md.

.tools/venv/bin/python benchmarks/generator.py [--seeker FILE] [--predict N [--runs R]]
"""

import json
import resource
import statistics
import time
from collections.abc import Iterable
from itertools import chain, permutations, product
from pathlib import Path

import click
from msgspec import structs
from scipy.stats import spearmanr

from grading.grader import run_seed
from grading.marks import breakdown
from grading.rules import FULL_MARK, STAGES, Penalties
from plman.match import Match
from plman.mazes.generator import GeneratedMaze
from plman.mazes.generator.files import distinct_mazes
from plman.mazes.generator.recipes import DIFFICULTIES
from plman.sandbox import Sandbox
from plman.sources import read_program
from plman.stages import STANDARD_STAGES
from predictor.features import features_of
from predictor.measuring import Measurer
from predictor.model import on_scale, read_model

LADDER = range(1, 5)
PASS_MARK = 7_500

Cells = dict[tuple[int, int], list[GeneratedMaze]]


def cpu_seconds() -> float:
    """Of this process and of the engines that have ended."""
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def generate_all(per_cell: int, seed: int) -> Cells:
    cells: Cells = {}
    seconds, cpu_before = [], cpu_seconds()
    with Sandbox() as sandbox:
        for cell in product(LADDER, DIFFICULTIES):
            series = distinct_mazes(sandbox, *cell, seed)
            for _ in range(per_cell):
                started = time.perf_counter()
                cells.setdefault(cell, []).append(next(series))
                seconds.append(time.perf_counter() - started)
    print(
        f"{len(seconds)} mazes. Seconds each: {(cpu_seconds() - cpu_before) / len(seconds):.2f} of"
        f" CPU; by the clock, mean {statistics.mean(seconds):.2f}, most {max(seconds):.2f}"
    )
    return cells


def wall_plan(sandbox: Sandbox, maze: GeneratedMaze) -> tuple[tuple[bool, ...], ...]:
    """Its walls alone, turned and mirrored into the least of their eight positions."""
    with Match(sandbox, maze.card.text, maze.controller) as match:
        set_up = json.loads(bytes(match.play(0, 1, record=True).replay))["turns"][0]
    grid = next(event[1] for event in set_up if event[0] == "grid")
    plan, plans = tuple(tuple(cell == "#" for cell in row) for row in grid), []
    for _ in range(4):
        plan = tuple(zip(*plan[::-1], strict=True))
        plans += [plan, plan[::-1]]
    return min(plans)


def reaches(
    sandbox: Sandbox, maze: GeneratedMaze, controller: str, mark: int, *, bans: bool = True
) -> bool:
    """Whether it is graded so high. Runs stop once the rest could not make up the difference."""
    rules, stage = STAGES[maze.card.stage], STANDARD_STAGES[maze.card.stage]
    spare = (FULL_MARK - mark) * rules.runs
    with Match(sandbox, maze.card.text, controller, bans=stage.bans if bans else ()) as match:
        spare -= len(match.report.warnings) * rules.penalties.warning * rules.runs
        for run in range(rules.runs):
            game = match.play(run_seed(1, run), rules.max_moves)
            spare -= FULL_MARK - breakdown(game, rules.penalties).mark
            if spare < 0:
                return False
    return True


def share(outcomes: Iterable[bool]) -> str:
    results = list(outcomes)
    return f"{sum(results)} of {len(results)} ({100 * statistics.mean(results):.1f}%)"


def report_wins(sandbox: Sandbox, cells: Cells, games: int) -> None:
    mazes = [maze for cell in cells.values() for maze in cell]
    print("Distinct wall plans:", len({wall_plan(sandbox, maze) for maze in mazes}))
    print("Marked 10:", share(reaches(sandbox, m, m.controller, FULL_MARK) for m in mazes))
    wins = []
    for maze in mazes:
        stage = STANDARD_STAGES[maze.card.stage]
        with Match(sandbox, maze.card.text, maze.controller, bans=stage.bans) as match:
            if match.play(0, stage.max_moves).random:
                played = (match.play(run_seed(2, run), stage.max_moves) for run in range(games))
                wins += [breakdown(game, Penalties()).mark == FULL_MARK for game in played]
    print("Flawless games of the random mazes, on new seeds:", share(wins))


def report_shortcuts(sandbox: Sandbox, cells: Cells, seeker: Path | None) -> None:
    for stage in LADDER:
        groups = [cells[stage, difficulty] for difficulty in DIFFICULTIES]
        pairs = [pair for group in groups for pair in permutations(group, 2)]
        copied = share(reaches(sandbox, maze, other.controller, PASS_MARK) for maze, other in pairs)
        print(f"Stage {stage}: 7.5 with a classmate's solution: {copied}")
        if seeker:
            text, mazes = read_program(seeker, "controller"), chain(*groups)
            passes = share(reaches(sandbox, maze, text, PASS_MARK, bans=False) for maze in mazes)
            print(f"Stage {stage}: 7.5 with the seeker: {passes}")


def report_sizes(sandbox: Sandbox, cells: Cells) -> None:
    print("\n| Stage | Difficulty | Kinds | Dots | Rules | Fewest to most | Moves |")
    for (stage, difficulty), mazes in cells.items():
        games = []
        for maze in mazes:
            with Match(sandbox, maze.card.text, maze.controller) as match:
                games.append(match.play(0, STANDARD_STAGES[stage].max_moves))
        rules = [maze.rules for maze in mazes]
        print(
            f"| {stage} | {difficulty} | {len({maze.kind for maze in mazes})}"
            f" | {statistics.mean(game.dots_total for game in games):.0f}"
            f" | {statistics.mean(rules):.1f} | {min(rules)} to {max(rules)}"
            f" | {statistics.mean(game.moves for game in games):.0f} |"
        )


def report_predictions(cells: Cells, runs: int | None, cache: Path | None) -> None:
    model = read_model()
    budget = structs.replace(model.budget, runs=runs or model.budget.runs)
    with Measurer(cache=cache) as measurer:
        features = {
            cell: [features_of(measurer.measure(maze.card.text, budget)) for maze in mazes]
            for cell, mazes in cells.items()
        }
    uncapped = {
        (stage, difficulty): list(map(model.formulas.difficulty[stage], found))
        for (stage, difficulty), found in features.items()
    }
    print("\nAs `plman predict` gives it, from 1 to 5")
    report_agreement({cell: list(map(on_scale, levels)) for cell, levels in uncapped.items()})
    print("\nBefore it is cut to that scale")
    report_agreement(uncapped)


def report_agreement(levels: dict[tuple[int, int], list[float]]) -> None:
    print("| Stage | Rho | Mean prediction, difficulty 1 to 5 | Deviation within a cell |")
    for name, stages in [*((str(stage), [stage]) for stage in LADDER), ("All", list(LADDER))]:
        chosen = {cell: found for cell, found in levels.items() if cell[0] in stages}
        pairs = [(cell[1], level) for cell, found in chosen.items() for level in found]
        means = (
            statistics.mean(level for asked, level in pairs if asked == d) for d in DIFFICULTIES
        )
        spread = statistics.mean(map(statistics.variance, chosen.values())) ** 0.5
        rho = spearmanr(*zip(*pairs, strict=True)).statistic
        print(f"| {name} | {rho:.2f} | {', '.join(f'{m:.1f}' for m in means)} | {spread:.2f} |")


@click.command(help=__doc__)
@click.option(
    "--per-cell", type=click.IntRange(2), default=11, help="Mazes a stage and difficulty."
)
@click.option("--seed", default=2027)
@click.option("--games", default=100, help="Seeds on which to play each random maze.")
@click.option("--seeker", type=click.Path(path_type=Path), help="A controller for any maze.")
@click.option("--predict", type=click.IntRange(2), help="Only predict so many mazes of each cell.")
@click.option("--runs", type=click.IntRange(1), help="Of each learner, if fewer than the model's.")
@click.option("--cache", type=click.Path(path_type=Path), help="Keeps the predictor's runs.")
def main(
    per_cell: int,
    seed: int,
    games: int,
    seeker: Path | None,
    predict: int | None,
    runs: int | None,
    cache: Path | None,
) -> None:
    cells = generate_all(predict or per_cell, seed)
    if predict:
        report_predictions(cells, runs, cache)
        return
    with Sandbox() as sandbox:
        report_wins(sandbox, cells, games)
        report_shortcuts(sandbox, cells, seeker)
        report_sizes(sandbox, cells)


if __name__ == "__main__":
    main()
