"""Typed requests to an engine that holds one maze, wherever it runs."""

import operator
import secrets
from typing import Any, TypeVar

import msgspec
from msgspec import Raw

from plman.diagnosis import Finding, explain
from plman.errors import InputError, MazeError, SandboxError
from plman.results import NO_REPLAY, Counters, Diagnostic, Game, Outcome, Role
from plman.runner import EngineDied, Runner
from plman.wording import diagnostic

T = TypeVar("T")

MOST_MOVES = 1_000_000
MOVES_WITHOUT_A_LIMIT = 100_000
LARGEST_SEED = 2**63 - 1
MOST_SHOWN = 50
"""Errors or hints about one file."""
PLACELESS = {"game_inferences", "time_limit", "memory_limit", "behaviour_fault"}
"""These stop a program at no place of its own, or would take too long to reach again."""
# Three times the original's longest time-out, so that the count of inferences runs out first.
CPU_SECONDS = 20.0
_CPU_SECONDS_PER_MOVE = 50e-6


class Progress(Counters, frozen=True, kw_only=True):
    """The engine's account of a game, finished or not."""

    outcome: Outcome | None
    inferences: int
    random: bool
    error: Finding | None
    hints: list[Finding]
    replay: Raw = NO_REPLAY
    observation: Raw = NO_REPLAY


class Session:
    def __init__(self, runner: Runner, texts: dict[Role, str]) -> None:
        self.runner = runner
        self.texts = texts

    def ask(self, answer: type[T], *request: Any, moves: int = 0) -> T:
        seconds = CPU_SECONDS + moves * _CPU_SECONDS_PER_MOVE
        if not self.is_loaded:
            raise SandboxError("The engine no longer holds this maze.")
        try:
            encoded = msgspec.json.encode(request, enc_hook=_built_in)
        except (TypeError, UnicodeError) as error:
            raise InputError(f"The engine cannot be given this: {error}") from None
        self.runner.tenant = None
        reply = self.runner.ask(encoded, seconds)
        try:
            decoded = msgspec.json.decode(reply, type=answer)
        except msgspec.DecodeError as error:
            raise SandboxError(f"The engine failed: {reply[:500]!r} ({error})") from None
        self.runner.tenant = self
        return decoded

    @property
    def is_loaded(self) -> bool:
        return self.runner.tenant is self

    def unload(self) -> None:
        if self.is_loaded:
            self.runner.tenant = None
            self.runner.renew()

    def load_maze(self, *, marked: bool = False) -> list[Diagnostic]:
        """Load the maze in a fresh engine, and return Prolog's warnings about it."""
        self.runner.renew()
        self.runner.tenant = self
        try:
            findings = self.ask(list[Finding], "load_maze", self.texts["maze"], marked)
        except EngineDied as death:
            raise MazeError(cause_of(death, "maze")) from None
        for finding in findings:
            if finding.severity == "error":
                raise MazeError(self.explain(finding))
        return [self.explain(finding) for finding in findings[:MOST_SHOWN]]

    def located(self, fault: Finding, *request: Any) -> Finding:
        """Find a maze's fault in its text, by repeating the request that met it, with markers."""
        if fault.code in PLACELESS:
            return fault
        try:
            self.load_maze(marked=True)
            self.ask(Raw, *request)
            offset = self.ask(int | None, "last_marker")  # type: ignore[arg-type]
        except EngineDied:
            return fault
        return msgspec.structs.replace(fault, offset=offset)

    def explain(self, finding: Finding) -> Diagnostic:
        return explain(finding, self.texts.get(finding.file, ""))

    def game(self, progress: Progress, outcome: Outcome, seed: int, max_moves: int) -> Game:
        return Game(
            outcome=outcome,
            seed=seed,
            max_moves=max_moves,
            **progress.counters(),
            inferences=progress.inferences,
            random=progress.random,
            error=self.explain(progress.error) if progress.error else None,
            hints=[self.explain(hint) for hint in progress.hints],
            replay=progress.replay,
        )


def _built_in(value: Any) -> str | int:
    """NumPy's strings and integers as Python's."""
    return "".join(value) if isinstance(value, str) else operator.index(value)


def cause_of(death: EngineDied, role: Role) -> Diagnostic:
    return diagnostic("time_limit" if death.out_of_time else "memory_limit", role, {})


def new_seed() -> int:
    """An unpredictable seed that JSON keeps exact."""
    return secrets.randbits(53)


def checked_seed(seed: int) -> int:
    if abs(seed) > LARGEST_SEED:
        raise InputError(f"A seed is at most {LARGEST_SEED}.")
    return operator.index(seed)


def move_limit(max_moves: int) -> int:
    """0 asks for no limit, which still has to end."""
    if not 0 <= max_moves <= MOST_MOVES:
        raise InputError(f"The move limit must be from 0 (none) to {MOST_MOVES}.")
    return operator.index(max_moves) or MOVES_WITHOUT_A_LIMIT
