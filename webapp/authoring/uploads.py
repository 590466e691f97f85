"""Finds the mazes among uploaded files and zips. Nothing is written to disk, and nothing is run."""

import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import PurePosixPath

from bs4.dammit import UnicodeDammit

from plman.errors import MazeError
from plman.results import Diagnostic
from plman.sources import SIZE_LIMITS, program_text
from plman.syntax import skeleton
from webapp.languages import N_
from webapp.objections import Objection

LARGEST_UPLOAD = 50 << 20
MOST_FILES = 5000
MOST_PROLOG = 16 << 20
"""Bytes, once unpacked."""
MOST_MAZES = 500

_ZIP_ENTRY = b"PK\x01\x02"
_NAME_IS_UTF8 = 0x800
# Python puts no bound on what the other methods unpack in one step.
_BOUNDED_METHODS = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED
_DAMAGE = zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError
_MAZE_PARTS = re.compile(r"(?<!\w)(map(?=\s*\()|initMap\b|pacman_start\b)")
_STAGE_FOLDER = re.compile(r"(?:f|fase|etapa|phase|stage)[ _-]?0?([0-4])", re.I)
_RATING = re.compile(r"^%+[ \t]*DIF:[ \t]*([1-5])", re.M)


class Kind(StrEnum):
    MAZE = "maze"
    UNREADABLE = "unreadable"
    ARCHIVE = "archive"
    PROGRAM = "program"
    ENGINE = "engine"
    OTHER = "other"


@dataclass(frozen=True)
class File:
    path: str
    kind: Kind
    text: str = ""
    problem: Diagnostic | None = None


def read_uploads(uploads: Iterable[tuple[str, bytes]]) -> list[File]:
    """Raises `Objection` if they are past a limit."""
    files: list[File] = []
    room = MOST_PROLOG
    for name, data in uploads:
        if name.lower().endswith(".zip"):
            archive = _opened(name, data, MOST_FILES - len(files))
            entries = {entry: _path(entry) for entry in archive.infolist()}
            room -= sum(_cost(entry) for entry, path in entries.items() if not _passed_over(path))
            found: Iterable[File] = _unpacked(archive, entries)
        else:
            room -= min(len(data), SIZE_LIMITS["maze"])
            found = [_file(_tidy(name), data)]
        if room < 0:
            message = N_("An upload holds at most %(size)d MiB of Prolog, once unpacked.")
            raise Objection(message, size=MOST_PROLOG >> 20)
        files += found
    if sum(file.kind is Kind.MAZE for file in files) > MOST_MAZES:
        raise Objection(N_("An upload holds at most %(most)d mazes."), most=MOST_MAZES)
    return files


def filed_stage(path: str | None) -> int | None:
    """The stage that the nearest folder such as `fase2` names."""
    named = map(_STAGE_FOLDER.fullmatch, reversed(PurePosixPath(path or "").parent.parts))
    return next((int(found[1]) for found in named if found), None)


def noted_difficulty(text: str) -> int | None:
    """From a `%%% DIF:` comment. It is only shown: the predictor sees no comments."""
    return int(found[1]) if (found := _RATING.search(text)) else None


def _opened(name: str, data: bytes, most_files: int) -> zipfile.ZipFile:
    # Counted first, since opening a zip builds an object for each of its entries.
    if data.count(_ZIP_ENTRY) > most_files:
        raise Objection(N_("An upload holds at most %(most)d files."), most=MOST_FILES)
    try:
        return zipfile.ZipFile(io.BytesIO(data))
    except _DAMAGE:
        raise Objection(N_("%(name)s is not a zip, or is damaged."), name=_tidy(name)) from None


def _cost(entry: zipfile.ZipInfo) -> int:
    """No more than the size that an entry declares is ever read."""
    return min(entry.file_size, SIZE_LIMITS["maze"] + 1)


def _unpacked(archive: zipfile.ZipFile, entries: dict[zipfile.ZipInfo, str]) -> Iterator[File]:
    for entry, path in entries.items():
        if path.endswith("/"):
            continue
        if kind := _passed_over(path):
            yield File(path, kind)
        elif entry.compress_type not in _BOUNDED_METHODS:
            yield File(path, Kind.UNREADABLE)
        else:
            try:
                with archive.open(entry) as packed:
                    yield _file(path, packed.read(_cost(entry)))
            except _DAMAGE:
                yield File(path, Kind.UNREADABLE)


def _passed_over(path: str) -> Kind | None:
    *folders, name = path.lower().split("/")
    if "__macosx" in folders or name.startswith("."):
        return Kind.OTHER
    if "pl-man-game" in folders:
        return Kind.ENGINE
    if name.endswith((".zip", ".rar", ".7z", ".gz", ".tgz")):
        return Kind.ARCHIVE
    return None if name.endswith((".pl", ".pl.txt")) else Kind.OTHER


def _file(path: str, data: bytes) -> File:
    try:
        text = program_text(data, "maze")
    except MazeError as error:
        return File(path, Kind.UNREADABLE, problem=error.diagnostic)
    # Two parts of three will do, so that a maze with a slip comes in and can be mended.
    is_maze = len(set(_MAZE_PARTS.findall(skeleton(text)))) >= 2
    return File(path, Kind.MAZE, text) if is_maze else File(path, Kind.PROGRAM)


def _path(entry: zipfile.ZipInfo) -> str:
    """Unless told, names are in UTF-8 from macOS and Linux, and in code page 850 from Windows."""
    name = entry.filename
    if not entry.flag_bits & _NAME_IS_UTF8:
        with suppress(UnicodeEncodeError):
            spellings = ["utf-8", "cp850"]
            name = UnicodeDammit(name.encode("cp437"), spellings).unicode_markup or ""
    return _tidy(name)


def _tidy(path: str) -> str:
    path = unicodedata.normalize("NFC", path.replace("\\", "/"))
    return "".join(filter(str.isprintable, path))[-300:]
