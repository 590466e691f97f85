"""Plans a route through a drawn maze, and notes what the player may sense at each step.

This is a plan and not a game: nothing here moves a ghost or opens a door. A cell that an entity may
reach simply has several possible looks, and rules are later chosen to be right for all of them.
Only the engine can say that the plan works.
"""

from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from plman.mazes.generator.board import BLANK, DOT, WALL, Board
from plman.mazes.generator.geometry import NAMES, Cell, DeadEnd, beside, direction

SLOTS = (*NAMES.values(), "hand", "memory")
"""What a rule can test."""
NOTHING = "nothing"
"""In the hand or in the memory."""
WAIT = "move(none)"

View = tuple[frozenset[str], ...]
"""The possible values of each slot."""
Sight = Mapping[Cell, str]

_ANY_SIGHT: Sight = {}
_BLANK, _DOT = frozenset(BLANK), frozenset(DOT)


class Condition(NamedTuple):
    slot: str
    value: str
    holds: bool = True


class Decision(NamedTuple):
    action: str
    remembering: str | None = None


class Moment(NamedTuple):
    view: View
    decision: Decision
    cues: tuple[Condition, ...]
    """What a person would give as the reason. The rule for this moment starts with them."""
    topic: str | None
    """The puzzle that calls for it. Plain walking has none."""


class Walker:
    def __init__(self, board: Board, appetite: Sequence[Cell]) -> None:
        """`appetite` is the order in which it prefers the dots beside it."""
        self.appetite = appetite
        self.at = self.came_from = board.start
        self.hand = frozenset([NOTHING])
        self.held_looks: frozenset[str] = frozenset()
        self.memory = frozenset([NOTHING])
        self.moments: list[Moment] = []
        self.looks = {cell: board.may_show(cell) for cell in board.drawn_cells()}
        self.floor = dict(board.grid)
        self._decided: dict[View, Decision] = {}

    def decide(
        self,
        action: str,
        topic: str | None = None,
        *,
        seeing: Sight = _ANY_SIGHT,
        clear: Collection[Cell] = (),
        because: Sequence[Condition] = (),
        remembering: str | None = None,
    ) -> None:
        """Note what to do from here when `seeing` those things, and no entity on `clear`."""
        certain = {cell: self.floor.get(cell, WALL) for cell in clear} | dict(seeing)
        view = self._view(self.at, certain)
        decision = Decision(action, remembering)
        if self._decided.setdefault(view, decision) != decision:
            raise DeadEnd("Two places look alike and call for different actions.")
        cues = [Condition(direction(self.at, cell), look) for cell, look in seeing.items()]
        self.moments.append(Moment(view, decision, (*because, *cues), topic))
        if remembering:
            self.memory = frozenset([remembering])

    def step(
        self,
        target: Cell,
        topic: str | None = None,
        *,
        seeing: Sight = _ANY_SIGHT,
        clear: Collection[Cell] = (),
        remembering: str | None = None,
    ) -> None:
        """Move to a neighbouring cell. The caller knows that no ghost is on it."""
        looks = self.looks[target]
        expected = min(looks) if len(looks) == 1 else self.floor[target]
        self.decide(
            f"move({direction(self.at, target)})",
            topic,
            seeing=seeing or {target: expected},
            clear=[*clear, target] if len(looks) > 1 else clear,
            remembering=remembering,
        )
        self.arrive(target)

    def arrive(self, cell: Cell) -> None:
        self.came_from, self.at = self.at, cell
        if self.floor[cell] == DOT:
            self.floor[cell] = BLANK
            self.looks[cell] = self.looks[cell] - _DOT | _BLANK

    def go(self, goal: Cell, area: Collection[Cell]) -> None:
        while self.at != goal:
            self.step(self.towards([goal], area))

    def graze(self, area: Collection[Cell], also: Collection[Cell] = ()) -> bool:
        """Take a step towards an area's dots or the cells of `also`. False if there are none."""
        for side in self.appetite:
            target = self.at.plus(side)
            if target in area and self.floor[target] == DOT:
                self.step(target)
                return True
        goals = {cell for cell in area if self.floor[cell] == DOT}.union(also)
        if goals:
            self.step(self.towards(goals, area))
        return bool(goals)

    def vacate(self, *cells: Cell) -> None:
        """No entity will be seen on these cells again."""
        for cell in cells:
            self.looks[cell] = frozenset(self.floor[cell])

    def hold(self, name: str, looks: Collection[str] = ()) -> None:
        self.hand, self.held_looks = frozenset([name]), frozenset(looks)

    def holding(self) -> Condition:
        (name,) = self.hand
        return Condition("hand", name)

    @contextmanager
    def detour(self) -> Iterator[None]:
        """Plan for something that may happen, then carry on from before it. It eats no dot."""
        before = self.at, self.came_from, self.memory
        yield
        self.at, self.came_from, self.memory = before

    def _view(self, centre: Cell, certain: Sight) -> View:
        x, y = centre
        cells = [(x + dx, y + dy) for dx, dy in NAMES]
        seen = (frozenset([certain[c]]) if c in certain else self.looks[c] for c in cells)  # type: ignore[index]
        return (*seen, self.hand, self.memory)

    def towards(self, goals: Collection[Cell], area: Collection[Cell]) -> Cell:
        """The first step of a shortest way that contradicts no decision taken so far."""
        first_steps = {self.at: self.at}
        frontier = deque([self.at])
        while frontier:
            cell = frontier.popleft()
            decided = self._decided.get(self._view(cell, {}))
            for side in self.appetite:
                target = cell.plus(side)
                if target in first_steps or (target not in area and target not in goals):
                    continue
                if decided and decided != Decision(f"move({NAMES[side]})"):
                    continue
                first_steps[target] = target if cell == self.at else first_steps[cell]
                if target in goals:
                    return first_steps[target]
                frontier.append(target)
        raise DeadEnd("No way on agrees with the decisions taken so far.")


def neighbours_within(cells: Collection[Cell], area: Collection[Cell]) -> list[Cell]:
    return [near for cell in cells for near in beside(cell) if near in area]
