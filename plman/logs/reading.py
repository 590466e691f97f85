"""From a file to a log, whether this program or the original PLMan wrote it."""

from pathlib import Path

import msgspec

from plman.errors import InputError
from plman.logs import Log
from plman.logs.original import OriginalLog, read_original_log
from plman.sources import decode

LARGEST_LOG = 256 << 20


def read_log(path: Path) -> Log | OriginalLog:
    text = decode(_contents(path)).lstrip()
    if text.startswith("{"):
        try:
            return msgspec.json.decode(text, type=Log)
        except (msgspec.DecodeError, RecursionError) as error:
            raise InputError(f"The log {path} is damaged, or is other JSON: {error}.") from None
    if log := read_original_log(text):
        return log
    raise InputError(f"{path} is not a game's log. Make one with: plman MAZE CONTROLLER -l LOG")


def _contents(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_LOG + 1)
    except OSError as error:
        raise InputError(f"Cannot read the log {path}: {error.strerror}.") from None
    if len(data) > LARGEST_LOG:
        raise InputError(f"The log {path} is larger than the limit of {LARGEST_LOG >> 20} MiB.")
    return data
