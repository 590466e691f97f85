"""How a stage is marked. Marks and penalties are whole thousandths of a point."""

from msgspec import Struct

from plman.results import Ban
from plman.stages import STANDARD_STAGES

FULL_MARK = 10_000


class Penalties(Struct, frozen=True):
    collision: int = 250
    failed_attempt: int = 300
    erroneous_action: int = 500
    rule_failure: int = 750
    move_limit: int = 500
    warning: int = 250


class Rules(Struct, frozen=True):
    runs: int
    max_moves: int
    penalties: Penalties = Penalties()
    bans: frozenset[Ban] = frozenset()


# Bans apply only within a course, so these have none.
STAGES = {number: Rules(stage.runs, stage.max_moves) for number, stage in STANDARD_STAGES.items()}
