"""The lessons that ship with PLMan: mazes/lessons/LANGUAGE/NAME.md.

Each is Markdown (CommonMark with tables, and no HTML) whose first line is its title. A `text` block
is the picture of a maze, and the `prolog` block after it is a controller that wins there.
"""

from functools import cache

from msgspec import Struct

from plman.mazes.catalogue import MAZES

LESSON_NAMES = (*(f"stage-{stage}" for stage in range(5)), "reference")


class Lesson(Struct, frozen=True):
    name: str
    title: str
    markdown: str
    """All that follows the title. Its headings start at `##`."""


def lesson(name: str, language: str = "en") -> Lesson | None:
    """None unless `name` is one of `LESSON_NAMES`. Any language but "es" gets English."""
    return _read(name, "es" if language == "es" else "en") if name in LESSON_NAMES else None


def starter(advice: str) -> str:
    """The controller that a student finds in the editor, with this comment."""
    return f":- use_module('pl-man-game/main').\n\n% {advice}\ndo(move(none)).\n"


@cache
def _read(name: str, language: str) -> Lesson:
    text = (MAZES / "lessons" / language / f"{name}.md").read_text(encoding="utf-8")
    heading, _, body = text.partition("\n")
    return Lesson(name, heading.removeprefix("# "), body.lstrip())
