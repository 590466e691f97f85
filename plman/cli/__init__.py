"""The `plman` command."""

import importlib
from typing import TYPE_CHECKING

import click

from plman import __version__
from plman.errors import PlmanError

if TYPE_CHECKING:
    from importlib.metadata import EntryPoints

# Found without reading the installed packages' metadata, which would slow each game's start.
_OWN_COMMANDS = {"maze": "plman.mazes.cli", "play": "plman.cli.play"}

EXIT_ERROR = 1


class Commands(click.Group):
    """Subcommands come from the `plman.commands` entry points, and load only when called."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted({*_OWN_COMMANDS, *_entry_points().names})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command: click.Command | None = None
        if cmd_name in _OWN_COMMANDS:
            command = getattr(importlib.import_module(_OWN_COMMANDS[cmd_name]), cmd_name)
        elif cmd_name in (installed := _entry_points()).names:
            command = installed[cmd_name].load()
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except PlmanError as error:
            raise click.ClickException(str(error)) from None


def _entry_points() -> "EntryPoints":
    from importlib.metadata import entry_points

    return entry_points(group="plman.commands")


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """Steer a Pac-Man through a maze with Prolog."""
