"""Reading a folder of mazes that teachers have rated."""

import csv
import io
import tomllib
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from plman.errors import InputError
from plman.sources import decode

TABLE_NAMES = ("ratings.csv", "ratings.tsv")
_NUMBERS = ("stage", "difficulty", "student_minutes")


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
    lines = _text(table).rstrip().split("\n")
    heading = next((line for line in lines if line.strip()), "")
    reader = csv.reader(io.StringIO("\n".join(lines)), delimiter=max("\t;,", key=heading.count))
    try:
        rows = {line: row for line, row in enumerate(reader, 1) if any(map(str.strip, row))}
    except csv.Error as error:
        raise InputError(f"{table} is not a table: {error}.") from None
    names = ["_".join(name.lower().split()) for name in rows.pop(min(rows, default=0), [])]
    for needed in ("maze", "stage"):
        if needed not in names:
            raise InputError(f"The first line of {table} names no column '{needed}'.")
    for line, row in rows.items():
        if any(map(str.strip, row[len(names) :])):
            raise InputError(f"{table}, line {line}: there are more cells than columns.")
    return {
        f"{table}, line {line}": {
            name: cell.strip().replace(",", ".") if name in _NUMBERS else cell.strip()
            for name, cell in zip(names, row, strict=False)
            if cell.strip()
        }
        for line, row in rows.items()
    }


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
    maze = folder / rating.maze
    if not maze.is_file():
        raise InputError(f"{place}: there is no maze {maze}.")
    return msgspec.structs.replace(
        rating,
        maze=str(maze),
        grid=rating.grid or rating.maze,
        difficulty=rating.difficulty if rating.stage else None,
    )
