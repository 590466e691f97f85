"""Adds uploaded mazes to a course as drafts, each once."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import PurePosixPath

from sqlalchemy.orm import Session

from webapp.authoring.pool import mazes_of
from webapp.authoring.predicting import queue_prediction
from webapp.authoring.uploads import File, Kind, filed_stage
from webapp.authoring.versions import add_version, new_maze
from webapp.models import Course, Maze, Story
from webapp.standing import lock_course


class Fate(StrEnum):
    ADDED = "added"
    REVISED = "revised"
    KNOWN = "known"


@dataclass(frozen=True)
class Imported:
    file: File
    fate: Fate
    maze: Maze


def import_mazes(db: Session, course: Course, files: list[File], language: str) -> list[Imported]:
    """A file from the same path with most of the same lines is a new version of that maze."""
    lock_course(db, course)  # A double click must not import twice.
    mazes = mazes_of(db, course)
    known = {_lines(version.text): maze for maze in mazes for version in maze.versions}
    names = {maze.name for maze in mazes}
    found = [file for file in files if file.kind is Kind.MAZE]
    results = []
    # Of two copies, the one in a stage's folder is kept.
    for file in sorted(found, key=lambda file: (filed_stage(file.path) is None, file.path)):
        lines = _lines(file.text)
        if maze := known.get(lines):
            results.append(Imported(file, Fate.KNOWN, maze))
            continue
        if maze := next((maze for maze in mazes if _revises(file, maze)), None):
            fate, stories = Fate.REVISED, maze.versions[-1].stories
        else:
            title = _title(file.path)
            fate, stories = Fate.ADDED, {language: Story(title)}
            maze = new_maze(db, course, title, names)
            maze.source_file = file.path
        queue_prediction(db, add_version(db, maze, file.text, stories), in_bulk=len(found) > 1)
        known[lines] = maze
        results.append(Imported(file, fate, maze))
    return sorted(results, key=lambda result: result.file.path)


def _lines(text: str) -> tuple[str, ...]:
    return tuple(line.strip() for line in text.split("\n") if line.strip())


def _revises(file: File, maze: Maze) -> bool:
    if maze.source_file != file.path:
        return False
    old, new = set(_lines(maze.versions[-1].text)), set(_lines(file.text))
    return 2 * len(old & new) > len(old | new)


def _title(path: str) -> str:
    return PurePosixPath(path.removesuffix(".txt")).stem[:80] or "maze"
