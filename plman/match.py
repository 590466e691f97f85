"""A controller against a maze, for any number of games."""

from collections.abc import Iterable
from typing import Self

from msgspec import structs

from plman.diagnosis import Finding, place, with_typing_slips, without_echoes
from plman.errors import ControllerError, MazeError
from plman.results import Ban, Diagnostic, Game, Outcome, Report, Role
from plman.runner import EngineDied, Runner
from plman.session import (
    MOST_SHOWN,
    PLACELESS,
    Progress,
    Session,
    cause_of,
    checked_seed,
    move_limit,
)

# Each warning costs marks, so they are kept until long after there is no mark left.
_MOST_WARNINGS = 1000


class Match:
    """Loads both programs, or raises `MazeError` or `ControllerError`.

    Matches that share a runner take turns, and each loads again when its turn comes.
    """

    def __init__(
        self, runner: Runner, maze: str, controller: str, rule: str = "do", bans: Iterable[Ban] = ()
    ) -> None:
        self._session = Session(runner, {"maze": maze, "controller": controller})
        self._rule = rule
        self._bans = sorted(bans)
        self.report = self._load()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._session.unload()

    def play(self, seed: int, max_moves: int = 0, *, record: bool = False) -> Game:
        """Play one game. The same seed gives the same game.

        A controller that is stopped still gives a game, with its `error`. A maze that fails raises
        `MazeError`.
        """
        seed, max_moves = checked_seed(seed), move_limit(max_moves)
        if not self._session.is_loaded:
            self._load()
        try:
            progress = self._play(seed, max_moves, record)
        except EngineDied as death:
            return self._fatal_game(death, seed, max_moves)
        assert progress.outcome
        game = self._session.game(progress, progress.outcome, seed, max_moves)
        if game.error is None:
            return game
        error = self._located(game.error, seed, max_moves)
        if error.file == "maze":
            raise MazeError(error, game)
        return structs.replace(game, error=error)

    def _play(self, seed: int, max_moves: int, record: bool) -> Progress:
        return self._session.ask(Progress, "play", seed, max_moves, record, moves=max_moves)

    def _load(self, marked: Role | None = None) -> Report:
        session = self._session
        hints = session.load_maze(marked=marked == "maze")
        request = session.texts["controller"], self._rule, self._bans, marked == "controller"
        try:
            findings = session.ask(list[Finding], "load_controller", *request)
        except EngineDied as death:
            raise ControllerError(Report(errors=[cause_of(death, "controller")])) from None
        findings = with_typing_slips(findings, session.texts["controller"])

        def explained(severity: str, most: int = MOST_SHOWN) -> list[Diagnostic]:
            chosen = [finding for finding in findings if finding.severity == severity]
            return [session.explain(finding) for finding in chosen[:most]]

        errors = without_echoes(explained("error"))
        report = Report(errors, explained("warning", _MOST_WARNINGS), explained("hint") + hints)
        if report.errors:
            self._session.unload()
            raise ControllerError(report)
        return report

    def _located(self, error: Diagnostic, seed: int, max_moves: int) -> Diagnostic:
        """Play the game again with markers in the program, to find the goal that it stopped at."""
        if error.code in PLACELESS:
            self._session.unload()
            return error
        try:
            self._load(marked=error.file)
            again = self._play(seed, max_moves, record=False).error
            offset = self._session.ask(int | None, "last_marker")  # type: ignore[arg-type]
        except (ControllerError, EngineDied):
            return error
        finally:
            self._session.unload()
        if again is None or again.code != error.code or offset is None:
            return error
        line, column = place(self._session.texts[error.file], offset)
        return structs.replace(error, line=line, column=column)

    def _fatal_game(self, death: EngineDied, seed: int, max_moves: int) -> Game:
        """A game that killed the engine is the controller's doing, if the maze runs without it."""
        session = self._session
        session.load_maze()
        try:
            session.ask(list[Finding], "load_controller", "do(move(none)).", "do", [], False)
            idle = self._play(seed, max_moves, record=False)
        except EngineDied as second_death:
            raise MazeError(cause_of(second_death, "maze")) from None
        finally:
            session.unload()
        if idle.error:
            raise MazeError(session.explain(idle.error))
        return Game(
            outcome=Outcome.TIME_LIMIT if death.out_of_time else Outcome.MEMORY_LIMIT,
            seed=seed,
            max_moves=max_moves,
            dots_total=idle.dots_total,
            error=cause_of(death, "controller"),
        )
