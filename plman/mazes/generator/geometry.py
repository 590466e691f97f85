"""Cells, and the names that Prolog gives to the steps between them."""

from typing import NamedTuple


class Cell(NamedTuple):
    """A place on the grid, or the step from one place to another."""

    x: int
    y: int

    def plus(self, step: "Cell") -> "Cell":
        return Cell(self.x + step.x, self.y + step.y)

    def minus(self, step: "Cell") -> "Cell":
        return Cell(self.x - step.x, self.y - step.y)

    def __str__(self) -> str:
        return f"{self.x}, {self.y}"


HERE, UP, DOWN, LEFT, RIGHT = Cell(0, 0), Cell(0, -1), Cell(0, 1), Cell(-1, 0), Cell(1, 0)
SIDES = (UP, DOWN, LEFT, RIGHT)
NAMES = {
    UP: "up",
    DOWN: "down",
    LEFT: "left",
    RIGHT: "right",
    HERE: "here",
    UP.plus(LEFT): "up-left",
    UP.plus(RIGHT): "up-right",
    DOWN.plus(LEFT): "down-left",
    DOWN.plus(RIGHT): "down-right",
}
"""The nine cells that `see(normal, ...)` covers."""


def direction(source: Cell, target: Cell) -> str:
    return NAMES[target.minus(source)]


def beside(cell: Cell) -> list[Cell]:
    return [cell.plus(side) for side in SIDES]


class Frame(NamedTuple):
    """Where a drawing lies on the grid: its top left cell, and whether each axis is mirrored."""

    origin: Cell
    x_sign: int = 1
    y_sign: int = 1

    def cell(self, x: int, y: int) -> Cell:
        return self.origin.plus(Cell(x * self.x_sign, y * self.y_sign))

    def inner(self, x: int, y: int, x_sign: int = 1, y_sign: int = 1) -> "Frame":
        return Frame(self.cell(x, y), self.x_sign * x_sign, self.y_sign * y_sign)


class DeadEnd(Exception):
    """This draft cannot become a good maze. Another one will be drawn."""
