"""From a file to a log, whether this program or the original PLMan wrote it."""

from pathlib import Path

import msgspec

from plman.documents import from_json, read_text
from plman.errors import InputError
from plman.logs import Log
from plman.logs.original import OriginalLog, read_original_log

LARGEST_LOG = 256 << 20


def read_log(path: Path) -> Log | OriginalLog:
    text = read_text(path, LARGEST_LOG).lstrip()
    if text.startswith("{"):
        try:
            return from_json(text, Log)
        except msgspec.DecodeError as error:
            raise InputError(f"The log {path} is damaged, or is other JSON: {error}.") from None
    if log := read_original_log(text):
        return log
    raise InputError(f"{path} is not a game's log. Make one with: plman MAZE CONTROLLER -l LOG")
