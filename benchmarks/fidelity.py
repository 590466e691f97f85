"""Seeded random play on our engine and on the original PLMan 2020, compared turn by turn.

    .tools/venv/bin/python benchmarks/fidelity.py ORIGINAL [--games N] [--only NAME] [MAZE...]

Each scene in fidelity_scenes/ draws its own layout and options from the seed, so each game is
another maze. Given mazes are played instead of the scenes.
"""

import sys
from pathlib import Path

import click

from plman.errors import MazeError
from plman.original.cli import describe
from plman.original.client import OriginalSandbox
from plman.original.comparison import compare_games
from plman.original.options import ENGINE_FOLDER
from plman.sandbox import Sandbox
from plman.sources import read_program

HERE = Path(__file__).parent / "fidelity_scenes"
CONTROLLER = (HERE / "shared" / "controller.pl").read_text()


def scenes() -> dict[str, str]:
    room = (HERE / "shared" / "room.pl").read_text()
    return {file.stem: room + file.read_text() for file in sorted(HERE.glob("*.pl"))}


@click.command(help=__doc__)
@click.argument("original", type=ENGINE_FOLDER)
@click.argument("mazes", nargs=-1)
@click.option("--games", default=200, show_default=True, help="For each maze.")
@click.option("--seed", default=1, show_default=True, help="The first game's.")
@click.option("--moves", default=80, show_default=True)
@click.option("--only", multiple=True, help="The name of a scene.")
def main(
    original: Path, mazes: list[str], games: int, seed: int, moves: int, only: list[str]
) -> None:
    texts = {path: read_program(path, "maze") for path in mazes} or scenes()
    played = turns = different = 0
    with Sandbox() as ours, OriginalSandbox(original, confirm=False) as theirs:
        for name in only or texts:
            programs = texts[name], CONTROLLER, "do"
            try:
                found = compare_games(ours, theirs, programs, range(seed, seed + games), moves)
            except MazeError as error:
                click.echo(f"{name}: fails on both. {error}")
                continue
            click.echo(f"{name}: {describe(found)}")
            played, turns = played + found.games, turns + found.turns
            different += found.difference is not None
    click.echo(f"{played} games, {turns} turns alike. Mazes that differ: {different}.")
    sys.exit(different > 0)


if __name__ == "__main__":
    main()
