"""The original PLMan's logs: a fact `c(Turn, Record).` on each line. They are never run."""

import re
import sys

from msgspec import Struct, structs

from plman import replay
from plman.replay import Event, Replay, Value
from plman.session import MOST_MOVES

_FACT = re.compile(r"c\((\d{1,9}), *([a-z]+)\((.*)\)\)\.")
_ESCAPE = r"\\(?:x[0-9A-Fa-f]++\\|[0-7]++\\|u[0-9A-Fa-f]{4}|.)"
_QUOTED = "|".join(rf"{quote}(?>(?:[^{quote}\\]|{_ESCAPE})*){quote}" for quote in "'\"")
# A list's bracket or an atomic term. Functors such as `l(` match the group, and are dropped.
_TOKEN = re.compile(rf"(\w++\()|\[|\]|{_QUOTED}|[^][(),\s]+")
_NAMED_ESCAPES = dict(zip("abefnrtvs", "\a\b\x1b\f\n\r\t\v ", strict=True))


class OriginalLog(Struct, frozen=True):
    """It holds no result, actions or penalties."""

    replay: Replay
    skipped_lines: list[int]


def read_original_log(text: str) -> OriginalLog | None:
    """None if the text has no `map` record."""
    reader = _Reader()
    skipped = [
        number
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip() and not reader.read(line.strip())
    ]
    if not reader.grid:
        return None
    return OriginalLog(Replay(1, reader.dots_total, reader.turns), skipped)


class _Reader:
    def __init__(self) -> None:
        self.turns: list[list[Event]] = [[]]
        self.grid: tuple[tuple[Value, ...], ...] = ()
        self.dots_total = 0
        self._dots: set[tuple[int, int]] = set()
        self._dots_eaten = 0
        self._dot_just_gone: tuple[int, int] | None = None
        self._looks: dict[int, replay.Restyle] = {}

    def read(self, line: str) -> bool:
        """Whether the line was a known record."""
        fact = _FACT.fullmatch(line)
        if not fact or int(fact[1]) > MOST_MOVES:
            return False
        finished_turns, name, arguments = int(fact[1]), fact[2], fact[3]
        events = self._events(name, arguments)
        if not events:
            return False
        # The set-up and the first turn have the same number. The set-up is the first records.
        setting_up = len(self.turns) == 1 and finished_turns == 0 and name in ("map", "cge")
        turn = 0 if setting_up else finished_turns + 1
        self.turns.extend([] for _ in range(len(self.turns), turn + 1))
        self.turns[turn].extend(events)
        return True

    def _events(self, name: str, arguments: str) -> list[Event]:
        if name == "w":
            quoted = re.fullmatch(_QUOTED, arguments)
            return [replay.Write(_unquoted(arguments) if quoted else arguments)]
        tokens = [token[0] for token in _TOKEN.finditer(arguments) if not token[1]]
        if name == "map":
            return self._map(tokens)
        match name, *map(_value, tokens):
            case "me", int(entity), int(x), int(y):
                return [replay.Move(entity, x, y), *self._meal(entity, (x, y))]
            case "um", int(x), int(y), content:
                self._dot_just_gone = (x, y) if (x, y) in self._dots else None
                self._dots.discard((x, y))
                return [replay.Cell(x, y, content)]
            case "cge", int(entity), kind, int(x), int(y), look, style, ink, paper:
                self._looks[entity] = replay.Restyle(entity, look, style, ink, paper)
                return [replay.Spawn(entity, kind, x, y, look, style, ink, paper)]
            case "cea", int(entity), look:
                before = self._looks.get(entity, replay.Restyle(entity, look))
                return [structs.replace(before, appearance=look)]
            case "cea", int(entity), look, style, ink, paper:
                self._looks[entity] = replay.Restyle(entity, look, style, ink, paper)
                return [self._looks[entity]]
            case "go", int(carrier), int(entity):
                return [replay.Take(carrier, entity)]
            case "do", int(), int(entity), int(x), int(y):
                return [replay.Drop(entity, x, y)]
            case "de", int(entity):
                return [replay.Remove(entity)]
        return []

    def _map(self, tokens: list[str]) -> list[Event]:
        rows: list[list[Value]] = []
        for token in tokens[1:]:
            if token == "[":
                rows.append([])
            elif token != "]" and rows:
                rows[-1].append(_value(token))
        self.grid = tuple(map(tuple, rows))
        self._dots = {
            (x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "."
        }
        self.dots_total = len(self._dots)
        walls = {cell for row in rows for cell in row} - {" ", "."}
        return [replay.Grid(self.grid), *map(replay.Wall, walls)]

    def _meal(self, entity: int, place: tuple[int, int]) -> list[Event]:
        """A dot was eaten, not destroyed, if the player's move there comes next."""
        gone, self._dot_just_gone = self._dot_just_gone, None
        if entity != replay.PLAYER or gone != place:
            return []
        self._dots_eaten += 1
        return [replay.Count("dots_eaten", self._dots_eaten)]


def _value(token: str) -> Value:
    if re.fullmatch(r"-?[0-9]{1,15}", token):
        return int(token)
    return _unquoted(token) if token[0] in "'\"" else token


def _unquoted(token: str) -> str:
    return re.sub(_ESCAPE, _unescaped, token[1:-1])


def _unescaped(escape: re.Match[str]) -> str:
    body = escape[0][1:]
    if len(body) == 1:
        return _NAMED_ESCAPES.get(body, body)
    digits = body.rstrip("\\")
    code = int(digits[1:], 16) if digits[0] in "xu" else int(digits, 8)
    return chr(code) if code <= sys.maxunicode else escape[0]
