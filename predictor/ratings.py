"""Reading a folder of mazes that teachers have rated."""

import csv
import re
import tomllib
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from plman.errors import InputError
from plman.sources import decode

TABLE_NAMES = ("ratings.csv", "ratings.tsv")
_NUMBERS = ("stage", "difficulty", "student_minutes")
# Three decimals could be thousands, as in 1,200 and 1.200.
_NUMBER = re.compile(r"\d+([.,]\d\d?)?")


class Rating(Struct, frozen=True):
    maze: str
    """The file's path."""
    stage: Annotated[int, Meta(ge=0, le=4)]
    difficulty: Annotated[float, Meta(ge=1, le=5)] | None = None
    student_minutes: Annotated[float, Meta(gt=0, le=100_000)] | None = None
    grid: str = ""
    """Shared by near-copies, which are held out together."""


def read_ratings(folder: Path, table: Path | None = None) -> list[Rating]:
    """From a table or, where the folder has none, from the cards beside its mazes."""
    table = table or next((folder / name for name in TABLE_NAMES if (folder / name).exists()), None)
    rows = _table_rows(table) if table else _card_rows(folder)
    if not rows:
        raise InputError(
            f"{table or folder} has no ratings. List them in {TABLE_NAMES[0]}, with the columns "
            "maze, stage, difficulty and, if you have them, student_minutes and grid."
        )
    return [_rating(folder, place, row) for place, row in rows.items()]


def _table_rows(table: Path) -> dict[str, dict[str, Any]]:
    lines = _text(table).split("\n")
    for top, heading in enumerate(lines):
        delimiter = max("\t;,", key=heading.count)
        names = ["_".join(name.lower().strip('" ').split()) for name in heading.split(delimiter)]
        if {"maze", "stage"} <= set(names):
            return _named_rows(
                table, names, top + 2, csv.reader(lines[top + 1 :], delimiter=delimiter)
            )
    raise InputError(f"No line of {table} names the columns 'maze' and 'stage'.")


def _named_rows(
    table: Path, names: list[str], first_line: int, rows: Iterable[list[str]]
) -> dict[str, dict[str, Any]]:
    named = {}
    try:
        for line, row in enumerate(rows, first_line):
            place, cells = f"{table}, line {line}", [cell.strip() for cell in row]
            if any(cells[len(names) :]):
                raise InputError(f"{place}: there are more cells than columns.")
            if any(cells):
                pairs = zip(names, cells, strict=False)
                named[place] = {name: _value(place, name, cell) for name, cell in pairs if cell}
    except csv.Error as error:
        raise InputError(f"{table} is not a table: {error}.") from None
    return named


def _value(place: str, column: str, cell: str) -> str | float:
    if column not in _NUMBERS:
        return cell
    if not _NUMBER.fullmatch(cell):
        raise InputError(
            f"{place}: the {column} is {cell!r}. Write a plain number, such as 1200 or 2.5, "
            "with at most two decimals."
        )
    return float(cell.replace(",", "."))


def _card_rows(folder: Path) -> dict[str, dict[str, Any]]:
    rows = {}
    for card in sorted(folder.glob("*.toml")):
        try:
            rows[str(card)] = {**tomllib.loads(_text(card)), "maze": f"{card.stem}.pl"}
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"{card}: {error}.") from None
    return rows


def _text(path: Path) -> str:
    try:
        return decode(path.read_bytes())
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def _rating(folder: Path, place: str, row: dict[str, Any]) -> Rating:
    try:
        rating = msgspec.convert(row, Rating, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"{place}: {str(error).replace('$.', '')}.") from None
    spellings = folder / rating.maze, folder / unicodedata.normalize("NFC", rating.maze)
    maze = next(filter(Path.is_file, spellings), None)
    if maze is None:
        raise InputError(f"{place}: there is no maze {spellings[0]}.")
    return msgspec.structs.replace(
        rating,
        maze=str(maze),
        grid=rating.grid or rating.maze,
        difficulty=rating.difficulty if rating.stage else None,
    )
