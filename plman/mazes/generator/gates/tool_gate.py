"""What the puzzles share that are solved with an object from the hall before them."""

from typing import ClassVar

from plman.mazes.generator.board import BLANK, Setup, atom
from plman.mazes.generator.controller import Section, clause
from plman.mazes.generator.entities import Place, portable
from plman.mazes.generator.gates.gate import Gate
from plman.mazes.generator.geometry import Cell, DeadEnd, beside, direction
from plman.mazes.generator.walker import NOTHING, Walker, neighbours_within

HIDDEN_TOOL, FULL_HANDS = "hidden_tool", "full_hands"
"""Topics of rules and hints that any tool may call for."""


class ToolGate(Gate):
    """In a random maze, a tool that is used up may lie in any of several corners."""

    is_barrier = True
    needs_empty_hands = True
    tool: ClassVar[str]
    use_rule: ClassVar[str]
    family: ClassVar[str] = "tool"
    variable: ClassVar[str] = "Tool"

    def furnish(self, nooks: list[Cell]) -> None:
        count = min(3, 2 + self.difficulty // 3) if self.random and not self.stays_in_hand else 1
        if len(nooks) < count:
            raise DeadEnd("The hall has no place for the tool.")
        self.spots = [nooks.pop() for _ in range(count)]
        self.board.grid.update(dict.fromkeys(self.spots, BLANK))
        look = self.glyph("tool", self.family)
        if count == 1:
            self.board.put(self.spots[0], look)
            goals = [self.create_tool(self.spots[0])]
        else:
            self.board.haunt(self.spots, look)
            places = ", ".join(f"{x}-{y}" for x, y in sorted(self.spots))
            goals = [f"randomPermutation([{places}], [X-Y|_])", self.create_tool("X, Y")]
        self.board.behaviours += self.behaviours
        self.board.setups.append(Setup(self.setup_name, [goals + v for v in self.populate()]))

    def create_tool(self, place: Place) -> str:
        return portable(self.variable, atom(self.glyphs["tool"]), place, self.tool, self.use_rule)

    @property
    def hides_tool(self) -> bool:
        return len(self.spots) > 1

    def reflexes(self) -> list[Section]:
        if not self.hides_tool:
            return []
        look = atom(self.glyphs["tool"])
        sides = "member(Dir, [up, down, left, right])"
        take = clause("get(Dir)", "\\+ havingObject", sides, f"see(normal, Dir, {look})")
        return [Section(HIDDEN_TOOL, [take])]

    def fetch(self, walker: Walker, hall: list[Cell]) -> None:
        """Eat in the hall until the tool is certainly in hand."""
        look, unsearched = self.glyphs["tool"], list(self.spots)
        while True:
            for spot in neighbours_within([walker.at], unsearched):
                if not self.hides_tool:
                    take = f"get({direction(walker.at, spot)})"
                    walker.decide(take, self.kind, seeing={spot: look})
                unsearched.remove(spot)
                walker.vacate(spot)
                walker.hand = frozenset([NOTHING, self.tool])
            if not unsearched:
                return walker.hold(self.tool, [look])
            walker.graze(hall, also=neighbours_within(unsearched, hall))

    def apply(self, walker: Walker, target: Cell, look: str, verb: str = "use") -> None:
        action = f"{verb}({direction(walker.at, target)})"
        walker.decide(action, self.kind, seeing={target: look}, because=[walker.holding()])
        if not self.stays_in_hand:
            walker.hold(NOTHING)

    def remove_obstacle(self, walker: Walker, obstacle: Cell, look: str) -> None:
        while walker.at not in beside(obstacle):
            walker.step(walker.towards([obstacle], self.floor))
        self.apply(walker, obstacle, look)
        walker.vacate(obstacle)
