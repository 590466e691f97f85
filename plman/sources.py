"""From a user's file to the text of a controller or a maze."""

import logging
import re
from pathlib import Path

from bs4.dammit import UnicodeDammit

from plman.errors import ControllerError, InputError, MazeError, PlmanError
from plman.results import Report, Role
from plman.wording import diagnostic

SIZE_LIMITS: dict[Role, int] = {"controller": 256 << 10, "maze": 1 << 20}

# What gets handed in instead of plain text, by how it starts.
_DOCUMENTS = {
    "%PDF-": "PDF",
    "PK\x03\x04": "ZIP, Word or LibreOffice",
    "ÐÏ\x11à": "Word",
    "{\\rtf": "RTF",
    "<!DOCTYPE html": "HTML",
    "<!doctype html": "HTML",
}
_CONTROL_CHARACTER = re.compile("[\x00-\x08]")
# The last takes any bytes. Without it, one stray byte would leave the encoding to a guess.
_ENCODINGS = ["utf-8", "windows-1252", "latin-1"]

# It would warn that an empty file could not be decoded.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def decode(data: bytes) -> str:
    """Text in any encoding that editors save in, with `\\n` for each line's end."""
    text = UnicodeDammit(data, user_encodings=_ENCODINGS).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def program_text(data: bytes, role: Role) -> str:
    """The text of a saved or pasted program. Raises `ControllerError` or `MazeError` if none."""
    if len(data) > SIZE_LIMITS[role]:
        raise _refusal(role, "too_large", limit=str(SIZE_LIMITS[role] >> 10))
    text = decode(data).removesuffix("\x1a")  # how DOS editors end a file
    for start, kind in _DOCUMENTS.items():
        if text.startswith(start):
            raise _refusal(role, "not_plain_text", kind=kind)
    if _CONTROL_CHARACTER.search(text):
        raise _refusal(role, "binary_file")
    return text


def read_program(path: str | Path, role: Role) -> str:
    try:
        with Path(path).open("rb") as file:
            return program_text(file.read(SIZE_LIMITS[role] + 1), role)
    except OSError as error:
        raise InputError(f"Cannot read the {role} {path}: {error.strerror}.") from None
    except ValueError:
        raise InputError(f"The name of the {role}, {path!r}, is not a file name.") from None


def _refusal(role: Role, code: str, **details: str) -> PlmanError:
    problem = diagnostic(code, role, details)
    return MazeError(problem) if role == "maze" else ControllerError(Report(errors=[problem]))
