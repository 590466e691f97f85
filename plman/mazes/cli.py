"""`plman maze`. Each subcommand imports what it needs when it is called."""

from pathlib import Path

import click

from plman.cli import EXIT_ERROR
from plman.errors import InputError
from plman.terminal.printable import printable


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


@maze.command()
@click.argument("maze_file", metavar="MAZE")
@click.argument("controller", required=False)
@click.argument("rule", default="do")
@click.option(
    "--stage",
    type=click.IntRange(0, 4),
    default=4,
    show_default=True,
    help="Whose move limit and bans the controller must keep to.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def check(maze_file: str, controller: str | None, rule: str, stage: int, as_json: bool) -> None:
    """Explain what is wrong or suspicious in MAZE.

    A CONTROLLER must win without a penalty, on 100 seeds if the maze is random. Exits with 1 if
    there is an error.
    """
    from msgspec import structs

    from plman.cli.jobs import print_json
    from plman.mazes.check import check_files
    from plman.stages import STANDARD_STAGES
    from plman.unconfined import SafestAvailable

    with SafestAvailable() as runner:
        checkup = check_files(runner, maze_file, controller, rule, STANDARD_STAGES[stage])
    if as_json:
        print_json(structs.asdict(checkup))
    else:
        click.echo(printable(str(checkup)))
    if checkup.errors:
        raise SystemExit(EXIT_ERROR)


@maze.command()
@click.argument("drawing")
@click.option("-o", "--output", type=click.Path(path_type=Path), help="A new file to write it to.")
def convert(drawing: str, output: Path | None) -> None:
    """Print the maze program for a DRAWING in plain text.

    In the drawing, . is a dot, @ the player, O an object, E an enemy, a space is floor, and any
    other character is a wall.
    """
    from plman.mazes.convert import program_for
    from plman.sources import read_program

    program = program_for(read_program(drawing, "maze")).encode()
    if output:
        # A converted maze is then edited by hand, so it is never replaced.
        _save(output, program, "xb")
    else:
        click.echo(program, nl=False)


@maze.command()
@click.argument("maze_file", metavar="MAZE")
@click.option("--seed", type=int, default=1, show_default=True, help="For a random maze.")
@click.option("--png", type=click.Path(path_type=Path), help="Draw it to this file instead.")
def show(maze_file: str, seed: int, png: Path | None) -> None:
    """Draw MAZE as it is before the first turn."""
    from plman.mazes.opening import Openings
    from plman.sources import read_program
    from plman.unconfined import SafestAvailable

    if png and png.suffix.lower() != ".png":
        raise click.BadParameter("The file's name must end in .png.", param_hint="--png")
    with SafestAvailable() as runner:
        frame = Openings(runner, read_program(maze_file, "maze")).set_up(seed)
    if png:
        from plman.mazes.picture import picture

        _save(png, picture(frame), "wb")
    else:
        from rich.console import Console

        from plman.terminal.drawing import draw_frame

        Console().print(draw_frame(frame), soft_wrap=True)


def _save(path: Path, data: bytes, mode: str) -> None:
    try:
        with path.open(mode) as file:
            file.write(data)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
