"""What each stage of the standard course allows."""

from msgspec import Struct

from plman.results import Ban


class Stage(Struct, frozen=True):
    runs: int
    max_moves: int
    bans: frozenset[Ban]
    """What a course withholds in this stage, unless its staff decide otherwise."""


EXAM = 6
_BOTH = frozenset({Ban.DYNAMIC, Ban.LIST_SENSOR})

STANDARD_STAGES = {
    0: Stage(runs=1, max_moves=50, bans=_BOTH),
    1: Stage(runs=3, max_moves=350, bans=_BOTH),
    2: Stage(runs=5, max_moves=500, bans=_BOTH),
    3: Stage(runs=15, max_moves=750, bans=frozenset({Ban.LIST_SENSOR})),
    4: Stage(runs=25, max_moves=1250, bans=frozenset()),
    EXAM: Stage(runs=3, max_moves=750, bans=frozenset()),
}
