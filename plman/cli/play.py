"""`plman play`, which is also `plman MAZE CONTROLLER` and `plman -r LOG`."""

import atexit
import gc
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

import click

from plman.original.options import engine_option, new_sandbox
from plman.runner import Runner
from plman.unconfined import SafestAvailable

_LOG = click.Path(path_type=Path, readable=False)


def _seconds(_context: click.Context, _option: click.Parameter, text: str | None) -> float | None:
    if text is None:
        return None
    try:
        seconds = float(text.replace(",", "."))
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise click.BadParameter(f"{text!r} is not a number of seconds, such as 0.1.")
    return seconds


def _retired(*names: str, instead: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """An option of the original that has nothing to do here."""

    def explain(context: click.Context, _option: click.Parameter, value: str | None) -> None:
        if value is not None:
            context.fail(f"{names[0]} is not needed: {instead}")

    return click.option(
        *names, is_flag=False, flag_value="", expose_value=False, hidden=True, callback=explain
    )


@click.command()
@click.argument("maze", required=False)
@click.argument("controller", required=False)
@click.argument("rule", required=False)
@click.option(
    "-d", "--delay", metavar="SECONDS", callback=_seconds, help="Play by itself, at this pace."
)
@click.option("-n", "--no-draw", is_flag=True, help="Print only the final statistics.")
@click.option(
    "-m", "--max-movements", "max_moves", metavar="MOVES", default=0, help="The move limit."
)
@click.option("-l", "--log-file", metavar="LOG", type=_LOG, help="Write the game to this file.")
@click.option("-r", "--replay", metavar="LOG", type=_LOG, help="Show a log, forwards and back.")
@click.option("--seed", type=int, help="Fixes what is random. Drawn and reported if not given.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@click.option("--replays", is_flag=True, help="Include the replay in the JSON.")
@click.option("--batch", type=click.File("rb"), help="Play a file of jobs, one JSON object a line.")
@click.option("--workers", type=click.IntRange(1), help="For --batch. All cores if not given.")
@engine_option
@_retired(
    "-o",
    "--output",
    instead="no executable is built. Run the same command again to play again, or keep a game"
    " with -l LOG and watch it with plman -r LOG.",
)
@_retired(
    "-t",
    "--temporal-file",
    instead="errors and warnings go to standard error. To keep them in a file, add 2> FILE.",
)
def play(
    maze: str | None,
    controller: str | None,
    rule: str | None,
    delay: float | None,
    no_draw: bool,
    max_moves: int,
    log_file: Path | None,
    replay: Path | None,
    seed: int | None,
    as_json: bool,
    replays: bool,
    batch: BinaryIO | None,
    workers: int | None,
    engine: Path | None,
) -> None:
    """Play one game of CONTROLLER in MAZE. The word `play` may be left out.

    RULE names the rule of a controller that is written with doAction/1.
    """

    def new_runner() -> Runner:
        return new_sandbox(engine) if engine else SafestAvailable()

    if replay:
        if log_file or as_json or batch:
            raise click.UsageError("-r shows a log, and cannot go with -l, --json or --batch.")
        from plman.cli.watching import watch_log

        watch_log(replay, delay, draw=not no_draw)
        return
    if batch:
        if log_file:
            raise click.UsageError("-l logs one game. With --batch, use --replays.")
        from plman.cli.playing import play_batch

        play_batch(new_runner, batch.read(), workers, record=replays)
        return
    if maze is None or controller is None:
        raise click.UsageError("Give a maze and a controller, as in: plman maze.pl solution.pl")
    atexit.register(gc.freeze)  # Spares the last garbage collection, which only delays the exit.
    # The engine starts while the rest of Python's side is imported.
    started: Runner | None = None if engine else click.get_current_context().obj
    with started or new_runner() as runner:
        from plman.cli import playing

        job = playing.PlayJob(
            maze=maze,
            controller=controller,
            rule=rule,
            seed=seed,
            max_moves=max_moves,
        )
        if as_json:
            playing.play_for_json(runner, job, log_file, record=replays)
        elif no_draw:
            playing.play_for_statistics(runner, job, log_file)
        else:
            from plman.cli.watching import watch_game

            watch_game(runner, job, log_file, delay)
