"""A maze while it is being drawn, and its text once it is done."""

import string
from dataclasses import dataclass, field
from random import Random

from plman.mazes.generator.geometry import HERE, NAMES, Cell

WALL, DOT, BLANK = "#", ".", " "

# No two things in a maze look alike, so a rule about one never fires at another.
_GLYPHS = {
    "ghost": "EFGHMNWZ",
    "mat": ":x~=;",
    "key": "abcdkp",
    "tool": "!$&?jfrty",
    "fixture": "OQTUXY",
}


def atom(text: str) -> str:
    return text if text in string.ascii_lowercase else f"'{text}'"


@dataclass
class Setup:
    """The goals that create one puzzle's entities."""

    name: str
    versions: list[list[str]]
    """Lists of goals that differ only in timing, such as where a ghost starts."""


@dataclass
class Board:
    rng: Random
    grid: dict[Cell, str] = field(default_factory=dict)
    """The floor and what is painted on it. Every other cell is wall."""
    looks: dict[Cell, frozenset[str]] = field(default_factory=dict)
    """All that a cell may show before the player touches it, where an entity can hide the grid."""
    behaviours: list[str] = field(default_factory=list)
    setups: list[Setup] = field(default_factory=list)
    start: Cell = HERE
    _taken: list[str] = field(default_factory=list)

    def glyph(self, family: str) -> str:
        """An appearance that nothing else in this maze has."""
        chosen = self.rng.choice([each for each in _GLYPHS[family] if each not in self._taken])
        self._taken.append(chosen)
        return chosen

    def put(self, cell: Cell, *looks: str) -> None:
        """An entity stands here, with one of these appearances."""
        self.looks[cell] = frozenset(looks)

    def haunt(self, cells: list[Cell], look: str) -> None:
        """An entity may or may not be on each of these cells."""
        for cell in cells:
            self.looks[cell] = self.may_show(cell) | {look}

    def may_show(self, cell: Cell) -> frozenset[str]:
        return self.looks.get(cell) or frozenset(self.grid.get(cell, WALL))

    def dots(self) -> int:
        return sum(content == DOT for content in self.grid.values())

    def drawn_cells(self) -> set[Cell]:
        """The floor and the walls around it."""
        return {cell.plus(step) for cell in self.grid for step in NAMES}

    def text(self, versions: dict[str, int]) -> str:
        """The maze's program, with the given version of each puzzle's set-up."""
        width = max(cell.x for cell in self.grid) + 2
        height = max(cell.y for cell in self.grid) + 2
        rows = [
            "".join(self.grid.get(Cell(x, y), WALL) for x in range(width)) for y in range(height)
        ]
        clauses = [
            "map_format_version(1.1).",
            *(f"load_behaviour({name})." for name in sorted(set(self.behaviours))),
            "",
            "map([" + ",\n     ".join(f"'{row}'" for row in rows) + "]).",
            f"map_size({width}, {height}).",
            f"num_dots({self.dots()}).",
            f"pacman_start({self.start}).",
            "",
            _clause("initMap", [f"addSolidObject('{WALL}')", *(s.name for s in self.setups)]),
            *(_clause(s.name, s.versions[versions.get(s.name, 0)]) for s in self.setups),
            "norule(_).",
            "norule(_, _, _, _, _).",
        ]
        return "\n".join(clauses) + "\n"


def _clause(head: str, goals: list[str]) -> str:
    return f"{head} :-\n    " + ",\n    ".join(goals) + ".\n"
