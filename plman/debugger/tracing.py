"""Playing a game again, to watch the controller think."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct

from plman.debugger.reasons import Search, why_not, with_its_own_fate
from plman.debugger.results import Clause, Trace, Turn, View, WhyNot
from plman.debugger.spans import Spans
from plman.diagnosis import Finding
from plman.errors import InputError
from plman.match import Match
from plman.results import Ban
from plman.runner import EngineDied, Runner
from plman.session import Session, checked_seed, move_limit

T = TypeVar("T")


class _Followed(Struct):
    clauses: list[tuple[str, int, int]] = []
    views: list[View] = []
    turns: list[Turn] = []


class Debugger:
    """A controller and a maze, as for `Match`. It costs nothing to make, and keeps nothing.

    Each call plays the game from its seed in a fresh engine of the runner, and raises `MazeError`
    or `ControllerError` as `Match` does.
    """

    def __init__(
        self, runner: Runner, maze: str, controller: str, rule: str = "do", bans: Iterable[Ban] = ()
    ) -> None:
        self._runner = runner
        self._maze = maze
        self._controller = controller
        self._rule = rule
        self._bans = sorted(bans)

    def trace(self, seed: int, max_moves: int = 0) -> Trace:
        """The game that `Match.play` gives, and how each of its first 5,000 turns was decided."""
        with self._match() as match:
            game = match.play(seed, max_moves, record=True)
        # Tracing costs inferences, so the game itself has to say where a limit was reached.
        stop = game.moves + 1 if game.outcome.is_resource_limit else None
        followed = self._ask(_Followed, "trace", game.seed, game.max_moves, stop) or _Followed()
        spans = Spans(self._controller)
        return Trace(
            game=game,
            report=match.report,
            clauses=[Clause(name, spans.of(start, end)) for name, start, end in followed.clauses],
            views=followed.views,
            turns=followed.turns,
            complete=len(followed.turns) >= game.moves,
        )

    def why_not(self, seed: int, max_moves: int, turn: int, clause: int) -> WhyNot:
        """What became of a clause, by its index in `Trace.clauses`, in a turn counted from 1.

        Raises `InputError` if there is no such turn or clause.
        """
        seed, max_moves = checked_seed(seed), move_limit(max_moves)
        if not 1 <= turn <= max_moves + 1:
            raise InputError(f"This game has no turn {turn}.")
        if not 0 <= clause < len(self._controller):
            raise InputError(f"The controller has no clause {clause}.")
        request = seed, max_moves, turn, clause
        search = self._ask(Search, "watch", *request, None) or Search("too_long")
        if search.ending == "no_such_turn":
            raise InputError(f"This game has no turn {turn}.")
        if search.ending == "no_such_clause":
            raise InputError(f"The controller has no clause {clause}.")
        spans = Spans(self._controller)
        found = why_not(search, clause, spans)
        if found.verdict != "earlier_clause" or len(search.calls()) > 1:
            return found
        unhindered = self._ask(Search, "watch", *request, found.winner) or Search("too_long")
        return with_its_own_fate(found, why_not(unhindered, clause, spans))

    def _match(self) -> Match:
        return Match(self._runner, self._maze, self._controller, self._rule, self._bans)

    def _ask(
        self, answer: type[T], style: str, seed: int, max_moves: int, *more: object
    ) -> T | None:
        """None if the engine could not bear the controller with the markers of this style."""
        session = Session(self._runner, {"maze": self._maze})
        try:
            session.load_maze()
            request = self._controller, self._rule, self._bans, style
            findings = session.ask(list[Finding], "load_controller", *request)
            if any(finding.severity == "error" for finding in findings):
                with self._match():  # raises, unless the markers were to blame
                    return None
            return session.ask(answer, style, seed, max_moves, *more, moves=max_moves)
        except EngineDied:
            return None
        finally:
            self._runner.renew()
