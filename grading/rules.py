"""How a stage is marked. Marks and penalties are whole thousandths of a point."""

from msgspec import Struct

from plman.results import Ban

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


STAGES = {
    0: Rules(runs=1, max_moves=50),
    1: Rules(runs=3, max_moves=350),
    2: Rules(runs=5, max_moves=500),
    3: Rules(runs=15, max_moves=750),
    4: Rules(runs=25, max_moves=1250),
    6: Rules(runs=3, max_moves=750),  # the exam
}
