"""The `plman` command."""

import importlib
import re
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from plman import __version__
from plman.errors import PlmanError
from plman.terminal.printable import printable

if TYPE_CHECKING:
    from importlib.metadata import EntryPoints

# Found without reading the installed packages' metadata, which would slow each game's start.
_OWN_COMMANDS = {
    "compare": "plman.original.cli",
    "maze": "plman.mazes.cli",
    "play": "plman.cli.play",
}
_OWN_OPTIONS = ("-h", "--help", "--version")

EXIT_ERROR = 1
EXIT_CONTROLLER_STOPPED = 3


class Commands(click.Group):
    """Subcommands come from the `plman.commands` entry points, and load only when called.

    Arguments that do not start with a subcommand are those of `play`.
    """

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or args == ["help"]:
            args = ["--help"]
        elif args[0] not in _OWN_OPTIONS and not self._is_command(ctx, args[0]):
            args = ["play", *args]
        return super().parse_args(ctx, args)

    def _is_command(self, ctx: click.Context, word: str) -> bool:
        if not re.fullmatch(r"[A-Za-z][A-Za-z-]{0,40}", word):
            return False
        if word in _OWN_COMMANDS or word in (commands := self.list_commands(ctx)):
            return True
        if Path(word).is_file() or Path(f"{word}.pl").is_file():
            return False
        from difflib import get_close_matches

        close = get_close_matches(word.lower(), commands, n=1)
        advice = f"Did you mean '{close[0]}'?" if close else f"Commands: {', '.join(commands)}."
        raise click.UsageError(f"'{word}' is neither a command nor a maze's file. {advice}", ctx)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted({*_OWN_COMMANDS, *_entry_points().names})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command: click.Command | None = None
        try:
            if cmd_name in _OWN_COMMANDS:
                command = getattr(importlib.import_module(_OWN_COMMANDS[cmd_name]), cmd_name)
            elif cmd_name in (installed := _entry_points()).names:
                command = installed[cmd_name].load()
        except ModuleNotFoundError as missing:
            command = _unavailable(cmd_name, missing)
        return command

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_usage(ctx.command_path, "MAZE CONTROLLER [RULE] [OPTIONS]")
        for form in ("-r LOG", "COMMAND [ARGS]..."):
            formatter.write_usage(ctx.command_path, form, prefix=" " * len("Usage: "))

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        play = self.get_command(ctx, "play")
        assert play
        options = [parameter for parameter in play.params if isinstance(parameter, click.Option)]
        records = (option.get_help_record(ctx) for option in (*options, *self.get_params(ctx)))
        with formatter.section("Options"):
            formatter.write_dl([record for record in records if record])
        self.format_commands(ctx, formatter)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except PlmanError as error:
            raise click.ClickException(printable(str(error))) from None
        except ModuleNotFoundError as missing:
            raise _not_installed(ctx.invoked_subcommand, missing) from None


def _entry_points() -> "EntryPoints":
    from importlib.metadata import entry_points

    return entry_points(group="plman.commands")


def _unavailable(name: str, missing: ModuleNotFoundError) -> click.Command:
    """Stands for a command whose optional dependencies are not installed."""

    def refuse() -> None:
        raise _not_installed(name, missing)

    return click.Command(
        name,
        callback=refuse,
        help=f"Not installed: needs plman[{_extra_for(name, missing)}].",
        context_settings={"ignore_unknown_options": True, "allow_extra_args": True},
    )


def _extra_for(command: str | None, missing: ModuleNotFoundError) -> str:
    if missing.name in ("psycopg", "redis"):
        return "cluster"
    modules = [each.module for each in _entry_points() if each.name == command]
    return "predictor" if any(name.startswith("predictor.") for name in modules) else "site"


def _not_installed(command: str | None, missing: ModuleNotFoundError) -> click.ClickException:
    # This Python's pip knows the installed PLMan, and so does not look for one on an index.
    install = [sys.executable, "-m", "pip", "install", f"plman[{_extra_for(command, missing)}]"]
    return click.ClickException(
        f"This command needs the Python module {missing.name}. To add it and the rest, run:\n"
        f"    {shlex.join(install)}"
    )


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """Steer a Pac-Man through a maze with Prolog.

    Draws the game of CONTROLLER in MAZE, one move for each key pressed. RULE names the rule of a
    controller that is written with doAction/1.
    """
