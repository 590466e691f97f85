"""The same games on both engines, and the first turn at which they differ."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from msgspec import Struct

from plman.errors import ControllerError, MazeError
from plman.match import Match
from plman.replay import Entity, Frame, Frames, Write, read_replay
from plman.results import NO_REPLAY, Diagnostic, Game, Outcome, Report
from plman.runner import Runner

# The original reports all three as death.
_LOSSES = (Outcome.DEAD, Outcome.GAVE_UP, Outcome.ENDED_BY_MAZE)


class Fact(Struct, frozen=True):
    """One thing about a game, as each engine has it."""

    what: str
    ours: str
    original: str


class Difference(Struct, frozen=True):
    seed: int
    turn: int
    """Turn 0 is the set-up."""
    facts: list[Fact]
    ours: list[str] = []
    """The maze after that turn, if the game got so far."""
    original: list[str] = []


class Comparison(Struct, frozen=True):
    games: int
    turns: int
    """How many were the same on both engines, over all the games."""
    difference: Difference | None


class _Record:
    """One engine's game, which the maze may have cut short."""

    def __init__(self, game: Game | None, failure: Diagnostic | None = None) -> None:
        self.game, self.failure = game, failure
        recorded = game and game.replay != NO_REPLAY
        self._replay = read_replay(game.replay) if game and recorded else None

    def turns(self) -> Iterator[tuple[Frame, str]]:
        """Each finished turn's frame, and what the controller printed in it."""
        if self._replay and self.game:
            finished = self._replay.turns[:-1] if self.game.error else self._replay.turns
            for frame, events in zip(Frames(self._replay), finished, strict=False):
                yield frame, "".join(event.text for event in events if isinstance(event, Write))

    def verdict(self) -> str:
        """The ending, less what the original cannot tell apart."""
        if self.failure or self.game is None:
            return "the maze failed"
        return "lost" if self.game.outcome in _LOSSES else self.game.outcome

    def ending(self) -> str:
        error = self.failure or (self.game and self.game.error)
        return str(error) if error else self.verdict().replace("_", " ")


def compare_games(
    ours: Runner,
    original: Runner,
    programs: tuple[str, str, str],
    seeds: Iterable[int],
    max_moves: int,
) -> Comparison:
    """Stops at the first difference. `programs` is a maze's text, a controller's, and its rule."""
    games = turns = 0
    for seed in seeds:
        records = [_record(runner, programs, seed, max_moves) for runner in (ours, original)]
        agreed, difference = _first_difference(seed, *records)
        games, turns = games + 1, turns + agreed
        if difference:
            return Comparison(games, turns, difference)
        if (game := records[0].game) and game.error and not records[0].failure:
            # The first wall stops it on both engines, so their agreeing says nothing.
            raise ControllerError(Report(errors=[game.error]))
        if not any(record.game and record.game.random for record in records):
            if failure := records[0].failure:
                raise MazeError(failure)
            break
    return Comparison(games, turns, None)


def _record(runner: Runner, programs: tuple[str, str, str], seed: int, max_moves: int) -> _Record:
    try:
        with Match(runner, *programs) as match:
            return _Record(match.play(seed, max_moves, record=True))
    except MazeError as error:
        return _Record(error.game, error.diagnostic)


def _first_difference(seed: int, ours: _Record, original: _Record) -> tuple[int, Difference | None]:
    """How many turns agree, and what comes after them."""
    turn = 0
    for turn, (our, their) in enumerate(zip_longest(ours.turns(), original.turns())):
        if our and their:
            facts = _differing(our, their)
        else:
            goes_on = "goes on"
            endings = goes_on if our else ours.ending(), goes_on if their else original.ending()
            facts = [Fact("the game", *endings)]
        if facts:
            pictures = [side[0].rows() if side else [] for side in (our, their)]
            return max(0, turn - 1), Difference(seed, turn, facts, *pictures)
    if ours.verdict() != original.verdict():
        return turn, Difference(seed, turn, [Fact("the game", ours.ending(), original.ending())])
    return turn, None


def _differing(our: tuple[Frame, str], their: tuple[Frame, str]) -> list[Fact]:
    if _essentials(*our) == _essentials(*their):
        return []
    ours, theirs = _described(*our), _described(*their)
    return [
        Fact(what, ours.get(what, "none"), theirs.get(what, "none"))
        for what in ours | theirs
        if ours.get(what) != theirs.get(what)
    ]


def _essentials(frame: Frame, printed: str) -> object:
    """What `_described` words, in a form that is quick to compare."""
    board = list(frame.board.values())
    return printed, frame.action, frame.counters, frame.grid, board, frame.carried


def _described(frame: Frame, printed: str) -> dict[str, str]:
    return {
        "controller's output": repr(printed),
        "action": frame.action or "none",
        **{name.replace("_", " "): str(count) for name, count in frame.counters.items()},
        **{
            f"cell {x},{y}": repr(content)
            for y, row in enumerate(frame.grid)
            for x, content in enumerate(row)
        },
        **{f"entity {it.id}": f"{_looks(it)}, at {it.x},{it.y}" for it in frame.board.values()},
        **{
            f"entity {it.id}": f"{_looks(it)}, carried by {carrier}"
            for carrier, it in frame.carried.values()
        },
        "entity order": " ".join(map(str, frame.board)),
    }


def _looks(it: Entity) -> str:
    kind = " ".join(["solid"] * it.solid + ["static"] * it.static + [str(it.type)])
    name = "" if it.name is None else f" named {it.name!r}"
    return f"{kind} {it.appearance!r}{name}, {it.style} {it.foreground} on {it.background}"
