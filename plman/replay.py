"""A recorded game as typed data, and the frames that it gives. docs/replays.md has the format.

frames = Frames(read_replay(game.replay))
frames[0].rows()    # the maze as it starts
frames[-1].counters
"""

from collections import deque
from collections.abc import Iterator
from typing import Literal, Self

import msgspec
from msgspec import Raw, Struct, field, structs

from plman import narration
from plman.documents import from_json
from plman.errors import InputError

PLAYER = 0
LINES_KEPT = 100
"""How many lines of messages a frame holds."""
_LONGEST_LINE = 4000
_TURNS_PER_CHECKPOINT = 256

Value = str | int
"""A cell's content or an appearance. As in Prolog, `1` and `"1"` differ."""
Voice = Literal["controller", "maze", "sound", "action", "penalty"]


class _Event(Struct, array_like=True, tag=str.lower, tag_field="event", frozen=True, gc=False):
    pass


class Grid(_Event, frozen=True):
    rows: tuple[tuple[Value, ...], ...]


class Cell(_Event, frozen=True):
    x: int
    y: int
    content: Value


class Wall(_Event, frozen=True):
    content: Value


class Spawn(_Event, frozen=True):
    id: int
    type: Value
    x: int
    y: int
    appearance: Value
    style: Value = "normal"
    foreground: Value = "default"
    background: Value = "default"
    name: Value | None = None
    solid: bool = False
    static: bool = False


class Restyle(_Event, frozen=True):
    id: int
    appearance: Value
    style: Value = "normal"
    foreground: Value = "default"
    background: Value = "default"
    name: Value | None = None
    solid: bool = False
    static: bool = False


class Move(_Event, frozen=True):
    id: int
    x: int
    y: int


class Take(_Event, frozen=True):
    carrier: int
    id: int


class Drop(_Event, frozen=True):
    id: int
    x: int
    y: int


class Remove(_Event, frozen=True):
    id: int


class Act(_Event, frozen=True):
    text: str


class Penalty(_Event, frozen=True):
    counter: str
    reason: str


class Count(_Event, frozen=True):
    counter: str
    value: int


class Say(_Event, frozen=True):
    id: int
    text: str


class Write(_Event, frozen=True):
    text: str


class Message(_Event, frozen=True):
    text: str


Event = (
    Grid | Cell | Wall | Spawn | Restyle | Move | Take | Drop | Remove
    | Act | Penalty | Count | Say | Write | Message
)  # fmt: skip

Entity = Spawn
"""An entity has the fields that it was spawned with, kept up to date."""


class Replay(Struct, frozen=True):
    version: Literal[1]
    dots_total: int
    turns: list[list[Event]]
    """The first sets the game up."""


def read_replay(data: bytes | str | Raw) -> Replay:
    try:
        return from_json(data, Replay)
    except msgspec.DecodeError as error:
        raise InputError(f"This is not a replay: {error}.") from None


class Line(Struct, frozen=True, gc=False):
    """A line of the message pane. A program's text is as it was printed, and not safe to show."""

    turn: int
    voice: Voice
    text: str
    ended: bool = True


def _no_counts() -> dict[str, int]:
    return dict.fromkeys(("dots_eaten", *narration.PENALTIES), 0)


class Frame(Struct):
    """The game after a number of turns."""

    dots_total: int
    turn: int = 0
    action: str | None = None
    """What the controller chose in this turn."""
    grid: list[tuple[Value, ...]] = []
    walls: frozenset[Value] = frozenset()
    counters: dict[str, int] = field(default_factory=_no_counts)
    messages: deque[Line] = field(default_factory=lambda: deque(maxlen=LINES_KEPT))
    """The latest lines, oldest first."""
    board: dict[int, Entity] = {}
    """By id, in the order of their latest arrival on a cell."""
    carried: dict[int, tuple[int, Entity]] = {}
    """By id, each with its carrier's id."""

    @property
    def player(self) -> Entity | None:
        return self.board.get(PLAYER)

    @property
    def held(self) -> Entity | None:
        """The object in the player's hand."""
        return next((item for carrier, item in self.carried.values() if carrier == PLAYER), None)

    @property
    def entities(self) -> list[Entity]:
        """Those on the board, in drawing order: each covers the ones before."""
        return sorted(self.board.values(), key=lambda entity: entity.id != PLAYER)

    @property
    def size(self) -> tuple[int, int]:
        """The grid's width and height."""
        return max(map(len, self.grid), default=0), len(self.grid)

    def visible(self) -> dict[tuple[int, int], Entity]:
        """The entity that is drawn at each (x, y) that shows one."""
        return {(it.x, it.y): it for it in self.entities if it.appearance != ""}

    def rows(self) -> list[str]:
        """The grid and its entities as plain text, one character a cell."""
        shown = {place: entity.appearance for place, entity in self.visible().items()}
        return [
            "".join(str(shown.get((x, y), content))[:1] or " " for x, content in enumerate(row))
            for y, row in enumerate(self.grid)
        ]

    def copy(self) -> Self:
        """Rows and entities never change, so copies share them."""
        return structs.replace(
            self,
            grid=self.grid.copy(),
            counters=self.counters.copy(),
            messages=self.messages.copy(),
            board=self.board.copy(),
            carried=self.carried.copy(),
        )

    def advance(self, turn: int, events: list[Event]) -> None:
        """Become the frame of `turn`. Events about unknown entities or cells are passed over."""
        self.turn, self.action = turn, None
        for event in events:
            match event:
                case Move():
                    if entity := self.board.pop(event.id, None):
                        self.board[event.id] = structs.replace(entity, x=event.x, y=event.y)
                case Act():
                    self.action = event.text
                    if event.text.startswith("use(") and (held := self.held):
                        self._tell("action", narration.use(event.text, _called(held)))
                case Cell():
                    self._set_cell(event)
                case Count():
                    self.counters[event.counter] = event.value
                case Penalty():
                    self.counters[event.counter] = self.counters.get(event.counter, 0) + 1
                    line = narration.penalty(event.counter, event.reason, self.action)
                    self._tell("penalty", line)
                case Write():
                    self._print("controller", event.text)
                case Message():
                    self._print("maze", event.text)
                case Say():
                    speaker = _called(self.board.get(event.id))
                    self._tell("sound", narration.sound(speaker, event.text))
                case Spawn():
                    self._lift(event.id)
                    self.board[event.id] = event
                case Restyle():
                    self._restyle(event)
                case Take():
                    self._take(event)
                case Drop():
                    self._drop(event)
                case Remove():
                    self._lift(event.id)
                case Grid():
                    self.grid = list(event.rows)
                case Wall():
                    self.walls |= {event.content}

    def _set_cell(self, cell: Cell) -> None:
        if 0 <= cell.y < len(self.grid) and 0 <= cell.x < len(row := self.grid[cell.y]):
            self.grid[cell.y] = (*row[: cell.x], cell.content, *row[cell.x + 1 :])

    def _lift(self, entity_id: int) -> Entity | None:
        """Take an entity from wherever it is."""
        if entity_id in self.carried:
            return self.carried.pop(entity_id)[1]
        return self.board.pop(entity_id, None)

    def _restyle(self, looks: Restyle) -> None:
        changes = structs.asdict(looks)
        if looks.id in self.board:
            self.board[looks.id] = structs.replace(self.board[looks.id], **changes)
        elif looks.id in self.carried:
            carrier, entity = self.carried[looks.id]
            self.carried[looks.id] = carrier, structs.replace(entity, **changes)

    def _take(self, take: Take) -> None:
        if entity := self._lift(take.id):
            self.carried[take.id] = take.carrier, entity
            if take.carrier == PLAYER:
                self._tell("action", narration.take(_called(entity)))

    def _drop(self, drop: Drop) -> None:
        by_player = (held := self.held) is not None and held.id == drop.id
        if entity := self._lift(drop.id):
            self.board[drop.id] = structs.replace(entity, x=drop.x, y=drop.y)
            if by_player:
                self._tell("action", narration.drop(_called(entity)))

    def _tell(self, voice: Voice, text: str) -> None:
        self.messages.append(Line(self.turn, voice, text))

    def _print(self, voice: Voice, text: str) -> None:
        """Text continues the line that the same program left open in this turn."""
        if self.messages:
            last = self.messages[-1]
            if not last.ended and last.voice == voice and last.turn == self.turn:
                text = self.messages.pop().text + text
        *ended, rest = text.split("\n")
        self.messages.extend(Line(self.turn, voice, line[-_LONGEST_LINE:]) for line in ended)
        if rest:
            self.messages.append(Line(self.turn, voice, rest[-_LONGEST_LINE:], ended=False))


def _called(entity: Entity | None) -> str:
    if entity is None:
        return narration.SOMEBODY
    return narration.thing(entity.name, entity.appearance)


class Frames:
    """The frames of a replay, by turn, in any order. Treat them as read-only.

    A turn that has been passed once is reached again from a checkpoint near it.
    """

    def __init__(self, replay: Replay) -> None:
        self._turns = replay.turns or [[]]
        self._latest = Frame(replay.dots_total)
        self._latest.advance(0, self._turns[0])
        self._checkpoints = [self._latest]

    def __len__(self) -> int:
        return len(self._turns)

    def __iter__(self) -> Iterator[Frame]:
        return (self[turn] for turn in range(len(self)))

    def __getitem__(self, turn: int) -> Frame:
        turn = range(len(self))[turn]
        start = self._checkpoints[min(turn // _TURNS_PER_CHECKPOINT, len(self._checkpoints) - 1)]
        frame = (self._latest if start.turn <= self._latest.turn <= turn else start).copy()
        for number in range(frame.turn + 1, turn + 1):
            frame.advance(number, self._turns[number])
            if number == len(self._checkpoints) * _TURNS_PER_CHECKPOINT:
                self._checkpoints.append(frame.copy())
        self._latest = frame
        return frame
