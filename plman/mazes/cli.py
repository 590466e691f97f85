"""`plman maze`. Each subcommand imports what it needs when it is called."""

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
