"""Reading a folder of mazes that teachers have rated."""

import os
import re
import unicodedata
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from plman.documents import read_toml
from plman.errors import InputError
from plman.tables import TableError, read_file, read_table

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
    try:
        rows = iter(read_table(read_file(table)))
    except TableError as error:
        raise InputError(f"{table}: {error}") from None
    for heading in rows:
        names = ["_".join(name.lower().split()) for name in heading.cells]
        if {"maze", "stage"} <= set(names):
            return dict(_named(f"{table}, line {row.number}", names, row.cells) for row in rows)
    raise InputError(f"No line of {table} names the columns 'maze' and 'stage'.")


def _named(place: str, names: list[str], cells: list[str]) -> tuple[str, dict[str, Any]]:
    if len(cells) > len(names):
        raise InputError(f"{place}: there are more cells than columns.")
    pairs = zip(names, cells, strict=False)
    return place, {name: _value(place, name, cell) for name, cell in pairs if cell}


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
    cards = sorted(folder.glob("*.toml"))
    return {str(card): {**read_toml(card), "maze": f"{card.stem}.pl"} for card in cards}


def _rating(folder: Path, place: str, row: dict[str, Any]) -> Rating:
    try:
        rating = msgspec.convert(row, Rating, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"{place}: {str(error).replace('$.', '')}.") from None
    spellings = folder / rating.maze, folder / unicodedata.normalize("NFC", rating.maze)
    maze = next(filter(os.path.isfile, spellings), None)  # Path.is_file can raise
    if maze is None:
        raise InputError(f"{place}: there is no maze {spellings[0]}.")
    return msgspec.structs.replace(
        rating,
        maze=str(maze),
        grid=rating.grid or rating.maze,
        difficulty=rating.difficulty if rating.stage else None,
    )
