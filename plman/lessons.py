"""The lessons that ship with PLMan: mazes/lessons/LANGUAGE/NAME.md.

Each is Markdown (CommonMark with tables, and no HTML) whose first line is its title. A `text` block
is the picture of a maze, and the `prolog` block after it is a controller that wins there.
"""

import re
from functools import cache

from msgspec import Struct

from plman.mazes.catalogue import MAZES

LESSON_NAMES = (*(f"stage-{stage}" for stage in range(5)), "reference")

_EXAMPLE = re.compile(r"```text\n([^`]*)```\s*```prolog\n([^`]*)```")
# What a picture's letters stand for. A key comes before its door.
_THINGS = {
    "E": "createGameEntity(E, 'E', mortal, {x}, {y}, active, enemyBasicMovement, []),"
    " enemyBasicMovement(init, E, down-up, ['#'])",
    "k": "createGameEntity(K, k, object, {x}, {y}, inactive, norule,"
    " [name(key), description(key), solid(false), static(false), use_rule(basicDoorKey)])",
    "D": "createGameEntity(D, 'D', object, {x}, {y}, inactive, norule, [name(door), solid(true)]),"
    " basicDoorKey(init, D, ['pl-man':destroyGameEntity(D)], [K])",
}


class Example(Struct, frozen=True):
    maze: str
    controller: str
    stage: int


class Lesson(Struct, frozen=True):
    name: str
    title: str
    markdown: str
    """All that follows the title. Its headings start at `##`."""
    example: Example | None
    """Its first picture, as a program, with the controller that wins there."""


def lesson(name: str, language: str = "en") -> Lesson | None:
    """None unless `name` is one of `LESSON_NAMES`. Any language but "es" gets English."""
    return _read(name, "es" if language == "es" else "en") if name in LESSON_NAMES else None


def starter(advice: str) -> str:
    """The controller that a student finds in the editor, with this comment."""
    return f":- use_module('pl-man-game/main').\n\n% {advice}\ndo(move(none)).\n"


def pictured(picture: str) -> str:
    """The maze that a lesson's picture shows."""
    rows = picture.splitlines()
    at = {cell: (x, y) for y, row in enumerate(rows) for x, cell in enumerate(row)}
    things = [goal.format(x=at[c][0], y=at[c][1]) for c, goal in _THINGS.items() if c in at]
    floor = [re.sub(r"[^#.]", " ", row) for row in rows]
    return f"""map_format_version(1.1).
load_behaviour(enemyBasicMovement).
load_behaviour(basicDoorKey).
map({floor}).
num_dots({picture.count(".")}).
pacman_start{at["@"]}.
initMap :- {", ".join(["addSolidObject('#')", *things])}.
norule(_).
"""


@cache
def _read(name: str, language: str) -> Lesson:
    text = (MAZES / "lessons" / language / f"{name}.md").read_text(encoding="utf-8")
    heading, _, body = text.partition("\n")
    found = _EXAMPLE.search(body)
    example = Example(pictured(found[1]), found[2], LESSON_NAMES.index(name)) if found else None
    return Lesson(name, heading.removeprefix("# "), body.lstrip(), example)
