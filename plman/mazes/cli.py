"""`plman maze`. Each subcommand imports what it needs when it is called."""

from pathlib import Path

import click


@click.group()
def maze() -> None:
    """Make, check and draw mazes."""


@maze.command("list")
def list_command() -> None:
    """List the mazes that ship with PLMan."""
    from plman.mazes.catalogue import shipped_mazes

    for card in shipped_mazes():
        level = f"{card.stage}.{card.difficulty}" if card.difficulty else str(card.stage)
        click.echo(f"{level:5}{card.name:28}{card.teaches.en}")


@maze.command("generate")
@click.option("--stage", type=int, required=True, help="0 to 4, or 6 for an exam.")
@click.option(
    "--difficulty",
    type=click.IntRange(1, 5),
    help="At stage 0, the number of the tutorial.  [default: 3, or 1 at stage 0]",
)
@click.option("--count", type=click.IntRange(1, 10_000), default=1, show_default=True)
@click.option("--seed", type=int, help="The same seed gives the same mazes.  [default: a new one]")
@click.option("--out", type=click.Path(path_type=Path), default=".", help="The folder to write to.")
def generate_command(
    stage: int, difficulty: int | None, count: int, seed: int | None, out: Path
) -> None:
    """Make new mazes: NAME.pl, and NAME.solution.pl, which scores 10 on it."""
    from itertools import islice

    from plman.mazes.generator.files import distinct_mazes, save
    from plman.session import new_seed
    from plman.unconfined import SafestAvailable

    if seed is None:
        seed = new_seed()
        click.echo(f"Seed {seed}", err=True)
    with SafestAvailable() as runner:
        mazes = distinct_mazes(runner, stage, difficulty or (3 if stage else 1), seed)
        for generated in islice(mazes, count):
            click.echo(save(generated, out))
