"""What the engine reports, as plain data that converts to and from JSON."""

from enum import StrEnum
from typing import Any, Literal

from msgspec import Raw, Struct

Role = Literal["controller", "maze"]
NO_REPLAY = Raw(b"null")


class Ban(StrEnum):
    """A feature that a course can withhold from a controller."""

    DYNAMIC = "dynamic"
    LIST_SENSOR = "list_sensor"


class Outcome(StrEnum):
    """How a game ended."""

    WON = "won"
    DEAD = "dead"
    GAVE_UP = "gave_up"
    ENDED_BY_MAZE = "ended_by_maze"
    MOVE_LIMIT = "move_limit"
    # The controller was stopped. `Game.error` says why.
    ERROR = "error"
    FORBIDDEN = "forbidden"
    INFERENCE_LIMIT = "inference_limit"
    TIME_LIMIT = "time_limit"
    MEMORY_LIMIT = "memory_limit"
    OUTPUT_LIMIT = "output_limit"
    # A run that grading skipped, because earlier ones hit a limit.
    NOT_PLAYED = "not_played"

    @property
    def is_resource_limit(self) -> bool:
        return self in (
            Outcome.INFERENCE_LIMIT,
            Outcome.TIME_LIMIT,
            Outcome.MEMORY_LIMIT,
            Outcome.OUTPUT_LIMIT,
        )


class Diagnostic(Struct, frozen=True):
    """An error, warning or hint. `code` and `details` let a reader word it in another language."""

    code: str
    file: Role
    line: int | None = None
    column: int | None = None
    details: dict[str, str] = {}
    message: str = ""

    def __str__(self) -> str:
        place = f", line {self.line}, column {self.column}" if self.line else ""
        return f"{self.file}{place}: {self.message}"


class Report(Struct, frozen=True):
    """What loading found. Errors prevent play, warnings cost marks, hints cost nothing."""

    errors: list[Diagnostic] = []
    warnings: list[Diagnostic] = []
    hints: list[Diagnostic] = []


class Counters(Struct, frozen=True, kw_only=True):
    dots_eaten: int = 0
    dots_total: int = 0
    moves: int = 0
    collisions: int = 0
    failed_attempts: int = 0
    erroneous_actions: int = 0
    rule_failures: int = 0

    def counters(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in Counters.__struct_fields__}


class Game(Counters, frozen=True, kw_only=True):
    """One game, from its seed to its outcome."""

    outcome: Outcome
    seed: int
    max_moves: int
    inferences: int = 0
    """The controller's own, without the engine's."""
    random: bool = True
    """False if neither maze nor controller drew a random number: every seed gives this game."""
    error: Diagnostic | None = None
    hints: list[Diagnostic] = []
    replay: Raw = NO_REPLAY
    """Undecoded JSON in the format of docs/replays.md, or `null` if not recorded."""


class Versions(Struct, frozen=True):
    """With a seed, these fix a game's result."""

    engine: str
    prolog: str

    @property
    def is_original(self) -> bool:
        return self.engine.startswith("original-")
