"""The programs that simulated students hand in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from grading.grader import Grade, grade
from grading.rules import Rules
from plman.mazes.generator import GeneratedMaze
from plman.sandbox import Sandbox

_MOST_SECTIONS_LOST = 3
_SIDES = ("up", "down", "left", "right")
_CELLS = (*_SIDES, "here", "up-left", "up-right", "down-left", "down-right")
_DOT_TEST = re.compile(r"see\(normal, (\w+), '\.'\)")
# No generated maze has these, so a rule that needs one never fires.
_ABSENT_OBJECTS = ("torch", "rope", "lamp", "coin", "flute", "shield", "kite", "bell", "map")


@dataclass(frozen=True)
class Marked:
    source: str
    grade: Grade


def marked_versions(sandbox: Sandbox, maze: GeneratedMaze, rules: Rules, seed: int) -> list[Marked]:
    return [
        Marked(source, grade(sandbox, maze.card.text, source, rules, seed, record=False))
        for source in _versions(maze.controller)
    ]


def _versions(solution: str) -> Iterator[str]:
    """The solution, with a warning, with a syntax error, without a section, and cut short."""
    yield solution
    yield f"{solution}do(move(none)) :- havingObject(name(torch)), see(normal, here, Thing).\n"
    yield solution.replace(") :- see(", " :- see(", 1)
    parts = solution.split("\n\n")
    for lost in [part for part in parts if "\ndo(" in part][:_MOST_SECTIONS_LOST]:
        yield "\n\n".join(part for part in parts if part != lost).rstrip() + "\n"
    lines = solution.splitlines(keepends=True)
    yield "".join(lines[:-1])


@dataclass(frozen=True)
class Handwriting:
    """What makes a program one student's own. It changes no move, and no line's number."""

    leftovers: tuple[str, ...]
    """Rules for other mazes."""
    helper: str | None
    """The name of their test for a dot."""

    @classmethod
    def random(cls, rng: Random) -> "Handwriting":
        leftovers = tuple(_leftover(rng) for _ in range(rng.randint(3, 7)))
        return cls(leftovers, rng.choice((None, "dot", "food", "coco", "can_eat", "pellet")))

    @property
    def clauses(self) -> int:
        return len(self.leftovers) + bool(self.helper)

    def written(self, source: str, attempt: int) -> str:
        lines = ["", "% From earlier mazes.", *self.leftovers, ""]
        if self.helper:
            source = _DOT_TEST.sub(rf"{self.helper}(\1)", source)
            lines += [f"{self.helper}(Side) :- see(normal, Side, '.').", ""]
        return source + "\n".join([*lines, f"% Simulated attempt {attempt}.\n"])


def _leftover(rng: Random) -> str:
    action = f"{rng.choice(('move', 'use', 'drop'))}({rng.choice(_SIDES)})"
    cells = rng.sample(_CELLS, rng.randint(1, 2))
    sights = ", ".join(f"see(normal, {cell}, '{rng.choice('#.EFO|-')}')" for cell in cells)
    return f"do({action}) :- havingObject(name({rng.choice(_ABSENT_OBJECTS)})), {sights}."
