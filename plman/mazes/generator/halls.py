"""The rooms full of dots that lie between the puzzles."""

from collections.abc import Callable, Collection
from random import Random

from plman.mazes.generator.board import BLANK, DOT, WALL
from plman.mazes.generator.geometry import Cell, DeadEnd, Frame, beside

Style = Callable[[int, int, int, int], str]
"""What is at x, y in a hall of some width and height."""


def _open(x: int, y: int, width: int, height: int) -> str:
    return DOT


def _rounded(x: int, y: int, width: int, height: int) -> str:
    return WALL if _inset(x, width) + _inset(y, height) < (min(width, height) - 1) // 2 else DOT


def _cloister(x: int, y: int, width: int, height: int) -> str:
    return WALL if _inset(x, width) and _inset(y, height) else DOT


def _courtyard(x: int, y: int, width: int, height: int) -> str:
    return BLANK if _inset(x, width) and _inset(y, height) else DOT


def _pillars(x: int, y: int, width: int, height: int) -> str:
    return WALL if _inset(x, width) % 2 and _inset(y, height) % 2 else DOT


def _spine(x: int, y: int, width: int, height: int) -> str:
    on_axis = y == height // 2 if width >= height else x == width // 2
    return WALL if on_axis and _inset(x, width) and _inset(y, height) else DOT


def _waist(x: int, y: int, width: int, height: int) -> str:
    return WALL if _inset(x, width) == (width - 1) // 2 and not _inset(y, height) else DOT


def _shelves(x: int, y: int, width: int, height: int) -> str:
    gap = 0 if y % 4 == 1 else width - 1
    return WALL if y % 2 and x != gap else DOT


def _combs(x: int, y: int, width: int, height: int) -> str:
    return _shelves(y, x, height, width) if x < width - 1 else DOT


def _inset(position: int, size: int) -> int:
    return min(position, size - 1 - position)


_STYLES: tuple[Style, ...] = (
    _open, _rounded, _cloister, _courtyard, _pillars, _spine, _waist, _shelves, _combs
)  # fmt: skip


def draw_hall(
    rng: Random, frame: Frame, width: int, height: int, doorsteps: Collection[Cell]
) -> dict[Cell, str]:
    """The floor of a hall, in one piece, in a style that leaves its doorsteps free."""
    for style in rng.sample(_STYLES, len(_STYLES)):
        upside_down = rng.random() < 0.5
        floor = {
            frame.cell(x, height - 1 - y if upside_down else y): content
            for y in range(height)
            for x in range(width)
            if (content := style(x, y, width, height)) != WALL
        }
        if all(cell in floor for cell in doorsteps) and _is_connected(floor):
            return floor
    raise DeadEnd("No style fits this hall.")


def nooks(floor: Collection[Cell], doorsteps: Collection[Cell]) -> list[Cell]:
    """Where an object or the player looks at home: the corners of a hall."""

    def is_corner(cell: Cell) -> bool:
        up, down, left, right = (near in floor for near in beside(cell))
        return not (up and down) and not (left and right)

    return [cell for cell in floor if is_corner(cell) and cell not in doorsteps]


def _is_connected(floor: Collection[Cell]) -> bool:
    reached = [next(iter(floor))]
    for cell in reached:
        reached += [near for near in beside(cell) if near in floor and near not in reached]
    return len(reached) == len(floor)
