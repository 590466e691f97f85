"""Generates mazes into a folder."""

import textwrap
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from plman.errors import InputError
from plman.mazes.generator.generation import GeneratedMaze, generate
from plman.runner import Runner

# Stage 0's mazes are so small that they can run out.
_MOST_REPEATS_IN_A_ROW = 200


def distinct_mazes(
    runner: Runner, stage: int, difficulty: int | None, seed: int
) -> Iterator[GeneratedMaze]:
    """Mazes that all differ. Another seed gives another series, not this one shifted."""
    names: set[str] = set()
    repeats = 0
    for number in count():
        maze = generate(runner, stage, difficulty, (seed << 32) + number)
        repeats = repeats + 1 if maze.card.name in names else 0
        if repeats > _MOST_REPEATS_IN_A_ROW:
            raise InputError(f"Only {len(names)} different mazes of this kind could be made.")
        if not repeats:
            names.add(maze.card.name)
            yield maze


def save(maze: GeneratedMaze, folder: Path) -> Path:
    """Write NAME.pl and NAME.solution.pl. A file that someone has edited is never replaced."""
    path = folder / f"{maze.card.name}.pl"
    heading = [maze.card.title.en, *textwrap.wrap(maze.card.brief.en, 96)]
    program = "".join(f"% {line}\n" for line in heading) + "\n" + maze.card.text
    files = {path: program, path.with_suffix(".solution.pl"): maze.controller}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for file, text in files.items():
            if file.exists() and file.read_bytes() != text.encode():
                raise InputError(
                    f"{file} exists and has been changed. Move it, or use another --out."
                )
        for file, text in files.items():
            file.write_bytes(text.encode())
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}.") from None
    return path
