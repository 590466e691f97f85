"""What all puzzles share."""

from abc import ABC, abstractmethod
from typing import ClassVar

from plman.mazes.generator.board import BLANK, DOT, WALL, Board, Setup
from plman.mazes.generator.controller import Section
from plman.mazes.generator.geometry import Cell, Frame
from plman.mazes.generator.walker import WAIT, Walker

HEIGHT = 5
"""No drawing is taller."""


class Gate(ABC):
    """A puzzle that stands between two halls.

    It is drawn to be crossed from left to right, and may be mirrored either way. In a drawing, a
    small letter marks a bare cell and a capital one a cell with a dot. The way in is the floor cell
    of the first column, and the way out that of the last.
    """

    kind: ClassVar[str]
    behaviours: ClassVar[tuple[str, ...]] = ()
    is_barrier: ClassVar[bool] = False
    """Walking and dodging are not enough to pass it."""
    needs_empty_hands: ClassVar[bool] = False
    """It is solved with an object."""
    stays_in_hand: ClassVar[bool] = False
    """That object is not used up."""
    has_reflex: ClassVar[bool] = False
    """A reflex uses that object, and could waste a turn among ghosts unless it is dropped."""

    def __init__(self, board: Board, difficulty: int, *, random: bool) -> None:
        """`random` says whether the maze may differ from game to game."""
        self.board, self.rng = board, board.rng
        self.difficulty, self.random = difficulty, random
        self.glyphs: dict[str, str] = {}
        """The appearances that its hints mention."""
        self.drawing = self.draw()
        self.width, self.height = len(self.drawing[0]), len(self.drawing)
        self.floor: list[Cell] = []
        self.marks: dict[str, list[Cell]] = {}

    @abstractmethod
    def draw(self) -> list[str]: ...

    def populate(self) -> list[list[str]]:
        """Tell the board what may be seen where. Gives the versions of the set-up goals."""
        return []

    def reflexes(self) -> list[Section]:
        """Clauses that need variables or lists, and so cannot be learnt from the route."""
        return []

    def own_reflexes(self, *clauses: str) -> list[Section]:
        return [Section(f"{self.kind}_reflexes", list(clauses))]

    def cross(self, walker: Walker) -> None:
        """Plan the way from the entrance to the exit."""
        self.go(walker, self.exit)

    def place(self, frame: Frame) -> None:
        self.ahead = Cell(frame.x_sign, 0)
        for y, row in enumerate(self.drawing):
            for x, mark in enumerate(row):
                if mark == WALL:
                    continue
                cell = frame.cell(x, y)
                self.board.grid[cell] = DOT if mark == DOT or mark.isupper() else BLANK
                self.floor.append(cell)
                self.marks.setdefault(mark.lower(), []).append(cell)
        self.entrance = self._opening(frame, 0)
        self.exit = self._opening(frame, self.width - 1)

    def furnish(self, nooks: list[Cell]) -> None:
        """Create its entities. `nooks` are free cells of the hall before it."""
        self.board.behaviours += self.behaviours
        if versions := self.populate():
            self.board.setups.append(Setup(self.setup_name, versions))

    @property
    def setup_name(self) -> str:
        return f"set_up_{self.kind}"

    def at(self, mark: str) -> Cell:
        (cell,) = self.marks[mark]
        return cell

    def glyph(self, role: str, family: str | None = None) -> str:
        self.glyphs[role] = self.board.glyph(family or role)
        return self.glyphs[role]

    def lay_mats(self, cells: list[Cell]) -> None:
        """Paint a landmark on the floor, for a rule to recognise."""
        self.board.grid.update(dict.fromkeys(cells, self.glyph("mat")))

    def go(self, walker: Walker, goal: Cell) -> None:
        walker.go(goal, self.floor)

    def give_way(self, walker: Walker, target: Cell, threats: list[Cell]) -> None:
        """Step onto a ghost's path once it is on none of the cells from which it could kill."""
        self.go(walker, target.minus(self.ahead))
        for threat in threats:
            walker.decide(WAIT, self.kind, seeing={threat: self.glyphs["ghost"]})
        walker.step(target, clear=threats)

    def _opening(self, frame: Frame, x: int) -> Cell:
        (y,) = (y for y, row in enumerate(self.drawing) if row[x] != WALL)
        return frame.cell(x, y)
