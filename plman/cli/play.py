"""`plman play`."""

from typing import BinaryIO

import click

from plman.unconfined import SafestAvailable


@click.command()
@click.argument("maze", required=False)
@click.argument("controller", required=False)
@click.argument("rule", required=False)
@click.option("--seed", type=int, help="Fixes what is random. Drawn and reported if not given.")
@click.option("-m", "--max-movements", "max_moves", type=int, default=0, help="The move limit.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@click.option("--replays", is_flag=True, help="Include the replay in the JSON.")
@click.option("--batch", type=click.File("rb"), help="Play a file of jobs, one JSON object a line.")
@click.option("--workers", type=click.IntRange(1), help="For --batch. All cores if not given.")
def play(
    maze: str | None,
    controller: str | None,
    rule: str | None,
    seed: int | None,
    max_moves: int,
    as_json: bool,
    replays: bool,
    batch: BinaryIO | None,
    workers: int | None,
) -> None:
    """Play one game of CONTROLLER in MAZE.

    RULE names the rule of a controller that is written with doAction/1.
    """
    if batch:
        from plman.cli.playing import play_batch

        play_batch(batch.read(), workers, record=replays)
        return
    if maze is None or controller is None:
        raise click.UsageError("Give a maze and a controller, or --batch.")
    # The engine starts while the rest of Python's side is imported.
    with SafestAvailable() as runner:
        from plman.cli.playing import PlayJob, play_once

        job = PlayJob(maze=maze, controller=controller, rule=rule, seed=seed, max_moves=max_moves)
        play_once(runner, job, as_json=as_json, record=replays)
