"""A maze to play one step at a time, from Python."""

from pathlib import Path
from typing import Literal, Self

import msgspec
from msgspec import Raw, Struct

from plman.errors import InputError, MazeError
from plman.results import Counters, Outcome
from plman.runner import EngineDied, Runner
from plman.session import Progress, Session, cause_of, checked_seed, move_limit, new_seed
from plman.sources import read_program
from plman.unconfined import SafestAvailable

Look = str | int
"""A cell's content or an entity's appearance. As in Prolog, 1 and "1" differ."""
Side = Literal["up", "down", "left", "right"]
Neighbour = Side | Literal["here", "up-left", "up-right", "down-left", "down-right"]


class HeldObject(Struct, frozen=True):
    appearance: Look
    name: Look | None


class Sound(Struct, frozen=True, array_like=True):
    speaker: Look
    speaker_type: Look
    text: Look


class Observation(Struct, frozen=True):
    """What a controller's sensors give, and nothing else."""

    near: dict[Neighbour, list[Look]]
    """Each solution of `see(normal, ...)`: several on a shared cell, none outside the grid."""
    rays: dict[Side, list[Look] | None]
    """`see(list, ...)`, or None where the line leaves the grid."""
    holding: HeldObject | None
    sounds: list[Sound]


class State(Counters, frozen=True, kw_only=True):
    """The game after a reset or a step."""

    observation: Observation
    outcome: Outcome | None
    """None until the game is over."""
    seed: int

    @property
    def truncated(self) -> bool:
        """The move limit stopped the game."""
        return self.outcome is Outcome.MOVE_LIMIT

    @property
    def terminated(self) -> bool:
        """The game ended by its own rules."""
        return self.outcome is not None and not self.truncated


class Environment:
    """One maze in an engine of its own, sandboxed where the machine allows it.

    A maze that does not load, or whose code raises an exception, raises `MazeError`.
    """

    def __init__(self, maze: str, runner: Runner | None = None) -> None:
        """`maze` is the program's text. The environment closes its runner."""
        self._session = Session(runner or SafestAvailable(), {"maze": maze})
        self._state: State | None = None
        self._recording = False
        try:
            self.warnings = self._session.load_maze()
        except BaseException:
            self.close()
            raise

    @classmethod
    def from_file(cls, path: str | Path) -> Self:
        return cls(read_program(path, "maze"))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._session.runner.close()

    def reset(self, seed: int | None = None, max_moves: int = 0, *, record: bool = False) -> State:
        """Start a game. A limit of M moves allows M+1 steps."""
        seed = new_seed() if seed is None else checked_seed(seed)
        self._recording = record
        if not self._session.is_loaded:
            self._session.load_maze()
        return self._advance(seed, "reset", seed, move_limit(max_moves), record)

    def observe(self) -> Observation:
        return self._current().observation

    def step(self, action: str | None) -> State:
        """Play one turn. The action is Prolog text, such as "move(up)", and is never run.

        None stands for a controller whose rule fails.
        """
        state = self._current()
        if state.outcome:
            raise InputError("The game is over. Call reset() to start another.")
        return self._advance(state.seed, "step", action)

    def replay(self) -> bytes:
        """The game so far, as the JSON of docs/replays.md."""
        self._current()
        if not self._recording:
            raise InputError("This game is not recorded. Call reset(record=True).")
        return bytes(self._session.ask(Raw, "replay"))

    def _current(self) -> State:
        if self._state is None:
            raise InputError("There is no game. Call reset() first.")
        return self._state

    def _advance(self, seed: int, *request: object) -> State:
        try:
            progress = self._session.ask(Progress, *request)
        except EngineDied as death:
            self._state = None
            raise MazeError(cause_of(death, "maze")) from None
        if progress.error and progress.error.file == "controller":
            raise InputError(f"{request[-1]!r} is not an action.")
        if progress.error:
            self._state = None
            raise MazeError(self._session.explain(progress.error))
        self._state = State(
            observation=msgspec.json.decode(progress.observation, type=Observation),
            outcome=progress.outcome,
            seed=seed,
            **progress.counters(),
        )
        return self._state
