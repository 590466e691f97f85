"""How a stage is marked. Marks and penalties are whole thousandths of a point."""

from typing import Annotated

from msgspec import Meta, Struct

from plman.results import Ban
from plman.session import MOST_MOVES
from plman.stages import STANDARD_STAGES

FULL_MARK = 10_000
Mark = Annotated[int, Meta(ge=0, le=FULL_MARK)]


class Penalties(Struct, frozen=True, forbid_unknown_fields=True):
    collision: Mark = 250
    failed_attempt: Mark = 300
    erroneous_action: Mark = 500
    rule_failure: Mark = 750
    move_limit: Mark = 500
    warning: Mark = 250


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    runs: Annotated[int, Meta(ge=1, le=100)]
    max_moves: Annotated[int, Meta(ge=1, le=MOST_MOVES)]
    penalties: Penalties = Penalties()
    bans: frozenset[Ban] = frozenset()


# Bans apply only within a course, so these have none.
STAGES = {number: Rules(stage.runs, stage.max_moves) for number, stage in STANDARD_STAGES.items()}
