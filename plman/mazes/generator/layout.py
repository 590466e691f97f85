"""Lays halls and puzzles out as one chain, straight or bent back on itself."""

from collections.abc import Sequence
from dataclasses import dataclass

from plman.mazes.generator.board import BLANK, DOT, Board
from plman.mazes.generator.gates.gate import HEIGHT, Gate
from plman.mazes.generator.gates.tool_gate import FULL_HANDS, ToolGate
from plman.mazes.generator.geometry import Cell, Frame, direction
from plman.mazes.generator.halls import draw_hall, nooks
from plman.mazes.generator.walker import NOTHING, Walker

_NARROWEST_HALL = 2
_DOTS_PER_HALL_CELL = 0.8
_WIDEST_ROW = 38


@dataclass
class Layout:
    """Gate n leads from hall n to hall n + 1."""

    board: Board
    gates: Sequence[Gate]
    halls: list[list[Cell]]

    def dots_before(self, gate: Gate) -> int:
        """As many as a player could eat without getting past this puzzle."""
        number = self.gates.index(gate)
        areas = [*self.halls[: number + 1], *(each.floor for each in self.gates[: number + 1])]
        return sum(self.board.grid[cell] == DOT for area in areas for cell in area)

    def drops_tool_before(self, gate: Gate) -> bool:
        """Whether the player reaches this puzzle's hall with an object that is in the way."""
        earlier = self.gates[: self.gates.index(gate)]
        holder = next((each for each in reversed(earlier) if each.needs_empty_hands), None)
        if holder is None or not holder.stays_in_hand:
            return False
        if holder.has_reflex:
            return holder is earlier[-1]
        return gate.needs_empty_hands

    def walk(self, appetite: Sequence[Cell]) -> Walker:
        """Plan a whole game: clear each hall, and cross the puzzle that follows it."""
        walker = Walker(self.board, appetite)
        for hall, gate in zip(self.halls, [*self.gates, None], strict=True):
            if gate and self.drops_tool_before(gate):
                _drop_behind(walker)
            if isinstance(gate, ToolGate):
                gate.fetch(walker, hall)
            while walker.graze(hall):
                pass
            if gate:
                walker.go(gate.entrance.minus(gate.ahead), hall)
                gate.cross(walker)
                walker.step(gate.exit.plus(gate.ahead))
        return walker


def lay_out(board: Board, gates: Sequence[Gate], dots: int) -> Layout:
    """Draw a maze with about so many dots."""
    rng = board.rng
    length = sum(gate.width + 5 for gate in gates)
    straight = len(gates) < 2 or (length < _WIDEST_ROW - 10 and rng.random() < 0.3)
    bend = None if straight else _even_split(gates)
    height = rng.choice([HEIGHT, HEIGHT + 2]) if straight and dots > 50 else HEIGHT
    heights = [2 * height + 1 if hall == bend else height for hall in range(len(gates) + 1)]
    widths = _hall_widths(board, gates, heights, bend, dots)

    spans = _row_spans(gates, widths, bend)
    whole = _mirrored(board, max(spans) + (0 if bend is None else widths[bend]), max(heights))
    frame, x = whole, max(spans) - spans[0]
    hall_frames = []
    for number, width in enumerate(widths):
        hall_frames.append(frame.inner(x, 0))
        if number == bend:
            frame, x = whole.inner(x - 1, height + 1, x_sign=-1), 0
        else:
            x += width
        if number < len(gates):
            gate = gates[number]
            top, y_sign = rng.randint(0, height - gate.height), rng.choice([1, -1])
            gate.place(frame.inner(x, top if y_sign > 0 else top + gate.height - 1, 1, y_sign))
            x += gate.width

    halls = []
    for number, hall_frame in enumerate(hall_frames):
        before, after = gates[max(0, number - 1) : number], gates[number : number + 1]
        doorsteps = [gate.exit.plus(gate.ahead) for gate in before]
        doorsteps += [gate.entrance.minus(gate.ahead) for gate in after]
        floor = draw_hall(rng, hall_frame, widths[number], heights[number], doorsteps)
        board.grid.update(floor)
        corners = nooks(floor, doorsteps)
        rng.shuffle(corners)
        if number == 0:
            board.start = corners.pop()
            board.grid[board.start] = BLANK
        for gate in after:
            gate.furnish(corners)
        halls.append(list(floor))
    return Layout(board, gates, halls)


def _even_split(gates: Sequence[Gate]) -> int:
    """The hall at which to bend, so that the two rows are as alike in length as can be."""
    narrowest = [_NARROWEST_HALL] * (len(gates) + 1)
    return min(range(1, len(gates)), key=lambda bend: max(_row_spans(gates, narrowest, bend)))


def _row_spans(gates: Sequence[Gate], widths: list[int], bend: int | None) -> list[int]:
    """The width of each row, without the hall that joins them."""
    if bend is None:
        return [sum(widths) + sum(gate.width for gate in gates)]
    return [
        sum(widths[:bend]) + sum(gate.width for gate in gates[:bend]),
        sum(widths[bend + 1 :]) + sum(gate.width for gate in gates[bend:]),
    ]


def _hall_widths(
    board: Board, gates: Sequence[Gate], heights: list[int], bend: int | None, dots: int
) -> list[int]:
    """Widen the halls, first to level the rows and then to hold the dots."""
    widths = [_NARROWEST_HALL] * len(heights)
    in_gates = sum(
        mark == DOT or mark.isupper() for gate in gates for mark in "".join(gate.drawing)
    )
    while True:
        spans = _row_spans(gates, widths, bend)
        area = sum(width * height for width, height in zip(widths, heights, strict=True))
        halls = range(len(widths))
        if bend is not None and spans[0] != spans[1]:
            halls = halls[:bend] if spans[0] < spans[1] else halls[bend + 1 :]
        elif in_gates + area * _DOTS_PER_HALL_CELL >= dots:
            return widths
        widths[min(board.rng.choices(halls, k=2), key=widths.__getitem__)] += 1


def _mirrored(board: Board, width: int, height: int) -> Frame:
    """The inside of the outer wall, mirrored at random."""
    x_sign, y_sign = board.rng.choice([1, -1]), board.rng.choice([1, -1])
    return Frame(Cell(1 if x_sign > 0 else width, 1 if y_sign > 0 else height), x_sign, y_sign)


def _drop_behind(walker: Walker) -> None:
    behind = walker.came_from
    walker.decide(f"drop({direction(walker.at, behind)})", FULL_HANDS, because=[walker.holding()])
    walker.looks[behind] = walker.held_looks
    walker.hold(NOTHING)
