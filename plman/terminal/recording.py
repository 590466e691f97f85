"""What the viewer shows: a log, or a game that is played as far as it is watched."""

from collections.abc import Callable

import msgspec
from msgspec import Raw, structs

from plman.logs import Log
from plman.logs.original import OriginalLog
from plman.replay import Frames, Replay, read_replay
from plman.results import NO_REPLAY, Outcome
from plman.session import move_limit

_FIRST_LIMIT = 500
_GROWTH = 8
_NOTHING = Replay(1, 0, [])


class Recording:
    """A finished game. `log` is None for the original's logs, which hold no result."""

    def __init__(self, source: Log | OriginalLog) -> None:
        self.notes: list[str] = []
        self.log: Log | None = None
        self.complete = True
        if isinstance(source, Log):
            self.log = source
            recorded = source.game.replay != NO_REPLAY
            self.replay = read_replay(source.game.replay) if recorded else _NOTHING
        else:
            self.replay = source.replay
            if skipped := source.skipped_lines:
                self.notes.append(
                    f"Skipped {len(skipped)} line(s) of the log that are not known records."
                    f" The first is line {skipped[0]}."
                )
        self.frames = Frames(self.replay)

    @property
    def last_turn(self) -> int:
        return len(self.frames) - 1

    def reach(self, turn: int) -> int:
        """Make a turn available, or the nearest that the game has. Returns which."""
        return max(0, min(turn, self.last_turn))


class LiveGame(Recording):
    """A seeded game that is played to a short limit, and again to longer ones as the viewer gets
    there, so that a stuck controller is seen at once.

    The limit also sets the controller's budget, so only an ending under the full limit is shown.
    """

    log: Log

    def __init__(self, play: Callable[[int], Log], max_moves: int) -> None:
        """`play` records the game under a move limit."""
        self._play = play
        self._full_limit = move_limit(max_moves)
        self._play_to(_FIRST_LIMIT)

    def reach(self, turn: int) -> int:
        while turn >= self.last_turn and not self.complete:
            cut_short = self.log.game.outcome == Outcome.MOVE_LIMIT
            limit = max(self._limit * _GROWTH, turn) if cut_short else self._full_limit
            self._play_to(limit, self.log.game.replay)
        return super().reach(turn)

    def log_until(self, turn: int) -> Log:
        """The log of the game if it is stopped after this turn."""
        if self.complete and turn >= self.last_turn:
            return self.log
        turn = min(turn, self.last_turn)
        seen = structs.replace(self.replay, turns=self.replay.turns[: turn + 1])
        game = structs.replace(
            self.log.game,
            **self.frames[turn].counters,
            outcome=Outcome.GAVE_UP,
            moves=turn,
            inferences=0,
            error=None,
            hints=[],
            replay=Raw(msgspec.json.encode(seen)),
        )
        return structs.replace(self.log, game=game, interrupted=True)

    def _play_to(self, limit: int, earlier: Raw = NO_REPLAY) -> None:
        self._limit = min(limit, self._full_limit)
        log = self._play(self._limit)
        # A game that took the engine down with it leaves no replay.
        replay = earlier if log.game.replay == NO_REPLAY else log.game.replay
        game = structs.replace(log.game, max_moves=self._full_limit, replay=replay)
        super().__init__(structs.replace(log, game=game))
        self.complete = self._limit == self._full_limit
