"""The log of a game: its result, what fixes that result, and its replay."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from plman.errors import InputError
from plman.results import Game, Report, Versions

_STARTS_OF_LOGS = b'{"plman_log"', b"c(0, map("


class Log(Struct, frozen=True, kw_only=True):
    plman_log: Literal[1] = 1
    maze: str = ""
    controller: str = ""
    rule: str = "do"
    limit_given: bool = True
    """False if `game.max_moves` is only the engine's own bound."""
    interrupted: bool = False
    """Whether whoever watched the game stopped it. It then ends at the last turn they saw."""
    versions: Versions
    report: Report = Report()
    game: Game


def write_log(path: Path, log: Log) -> None:
    with _writing(path):
        path.write_bytes(msgspec.json.encode(log) + b"\n")


def check_log_path(path: Path, *programs: str) -> None:
    """Refuse, before the game, a log that could not be written or would replace a program."""
    with _writing(path):
        if path.is_file() and (_is_program(path) or any(map(path.samefile, programs))):
            raise InputError(f"The log would replace the program {path}. Give it another name.")
        if path.is_file() or path.is_dir():
            path.open("ab").close()
        elif not path.exists():
            path.touch()
            path.resolve().unlink()


def _is_program(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(20)
    return path.suffix == ".pl" and start != b"" and not start.startswith(_STARTS_OF_LOGS)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot write the log {path}: {error.strerror}.") from None
