"""`plman compare`."""

import sys
from contextlib import ExitStack
from itertools import zip_longest
from pathlib import Path
from typing import Annotated, BinaryIO

import click
from msgspec import Meta, structs

from plman.cli.jobs import Batch, Job, Result, failure_as_json, print_json
from plman.original.client import OriginalSandbox
from plman.original.comparison import Comparison, compare_games
from plman.original.options import ENGINE_FOLDER
from plman.results import Versions
from plman.sandbox import Sandbox
from plman.sources import read_program
from plman.terminal.printable import printable

EXIT_DIFFERENT = 4
_USUAL_GAMES = 10
_USUAL_MOVES = 1250
_FACTS_SHOWN = 12


class CompareJob(Job, kw_only=True):
    max_moves: int = _USUAL_MOVES
    games: Annotated[int, Meta(ge=1)] | None = None

    def seeds(self) -> range:
        first = self.chosen_seed()
        return range(first, first + (self.games or (_USUAL_GAMES if self.seed is None else 1)))


@click.command()
@click.argument("maze", required=False)
@click.argument("controller", required=False)
@click.argument("rule", required=False)
@click.option("--engine", type=ENGINE_FOLDER, required=True, help="The original PLMan 2020.")
@click.option("--seed", type=int, help="The first game's. Each next game adds 1.")
@click.option("--games", type=click.IntRange(1), help=f"1 with --seed, else {_USUAL_GAMES}.")
@click.option("-m", "--max-movements", "max_moves", default=_USUAL_MOVES, show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@click.option("--batch", type=click.File("rb"), help="Compare a file of jobs, one a line.")
@click.option("--workers", type=click.IntRange(1), help="For --batch. All cores if not given.")
def compare(
    maze: str | None,
    controller: str | None,
    rule: str | None,
    engine: Path,
    seed: int | None,
    games: int | None,
    max_moves: int,
    as_json: bool,
    batch: BinaryIO | None,
    workers: int | None,
) -> None:
    """Play on this engine and on the original, and show where they first differ.

    Exits with 4 if they do.
    """
    with ExitStack() as stack:
        engines = _Engines(engine, stack)
        if batch:
            Batch(CompareJob, engines.new_original, engines.result).run(batch.read(), workers)
        elif maze is None or controller is None:
            raise click.UsageError("Give a maze and a controller, or --batch.")
        else:
            job = CompareJob(
                maze=maze,
                controller=controller,
                rule=rule,
                seed=seed,
                games=games,
                max_moves=max_moves,
            )
            _compare_once(engines, job, as_json)
    if engines.differed:
        sys.exit(EXIT_DIFFERENT)


class _Engines:
    """Each sandbox of the original comes with one of ours."""

    def __init__(self, folder: Path, stack: ExitStack) -> None:
        self._folder, self._stack = folder, stack
        self._ours: dict[OriginalSandbox, Sandbox] = {}
        self.differed = False

    def new_original(self) -> OriginalSandbox:
        # Agreeing with our engine confirms a result as well as a second game would.
        original = self._stack.enter_context(OriginalSandbox(self._folder, confirm=False))
        self._ours[original] = self._stack.enter_context(Sandbox())
        return original

    def comparison(self, original: OriginalSandbox, job: CompareJob) -> Comparison:
        maze = read_program(job.maze, "maze")
        programs = maze, read_program(job.controller, "controller"), job.chosen_rule()
        found = compare_games(self._ours[original], original, programs, job.seeds(), job.max_moves)
        if found.difference:
            self.differed = True
        return found

    def result(self, original: OriginalSandbox, job: CompareJob) -> Result:
        found = self.comparison(original, job)
        return {
            "same": found.difference is None,
            **structs.asdict(found),
            "versions": Versions(*self._ours[original].versions()),
            "original_versions": Versions(*original.versions()),
        }


def _compare_once(engines: _Engines, job: CompareJob, as_json: bool) -> None:
    if not as_json:
        click.echo(describe(engines.comparison(engines.new_original(), job)))
        return
    with failure_as_json():
        print_json(engines.result(engines.new_original(), job))


def describe(found: Comparison) -> str:
    difference = found.difference
    if difference is None:
        games = "1 game" if found.games == 1 else f"{found.games} games"
        return f"The engines agree on {games}, {found.turns} turns in all."
    when = f"in turn {difference.turn}" if difference.turn else "before the first turn"
    lines = [f"With seed {difference.seed}, the engines first differ {when}.", ""]
    for fact in difference.facts[:_FACTS_SHOWN]:
        lines += [f"{fact.what}:", f"  ours      {fact.ours}", f"  original  {fact.original}"]
    if len(difference.facts) > _FACTS_SHOWN:
        lines.append(f"and {len(difference.facts) - _FACTS_SHOWN} more, which --json lists.")
    if difference.ours or difference.original:
        left, right = ["ours", *map(printable, difference.ours)], ["original", *difference.original]
        width = max(map(len, left))
        rows = zip_longest(left, right, fillvalue="")
        lines += ["", *(f"{ours:{width}}   {original}".rstrip() for ours, original in rows)]
    # A maze chooses these characters, and must not steer the terminal.
    return printable("\n".join(lines))
