"""What goes into a maze of each stage and difficulty."""

from typing import NamedTuple

from plman.errors import InputError
from plman.mazes.generator.gates.gate import Gate
from plman.mazes.generator.gates.passages import Corridor, Plate, Teleporter
from plman.mazes.generator.gates.thinking import CulDeSac, Lookout, Signpost, SumDoor
from plman.mazes.generator.gates.tools import (
    Ambush,
    Boulder,
    Guard,
    Lair,
    Leap,
    LockedDoor,
    Offering,
)
from plman.mazes.generator.gates.traffic import Archer, Gauntlet, Patrol, Roundabout
from plman.stages import EXAM, STANDARD_STAGES

DIFFICULTIES = range(1, 6)

Pool = tuple[type[Gate], ...]

_TIMING: Pool = (Patrol, Roundabout, Archer)
_WALKING: Pool = (*_TIMING, Corridor, Teleporter, Plate)
_TOOLS: Pool = (LockedDoor, Guard, Ambush, Leap, Boulder, Offering)
_HIDDEN_TOOLS: Pool = (LockedDoor, Ambush, Guard, Leap)
_MEMORY: Pool = (SumDoor, Signpost, CulDeSac)
_FAR_SIGHT: Pool = (Lair, Lookout, Gauntlet)
_CHANCE: Pool = (SumDoor, *_HIDDEN_TOOLS)


class Recipe(NamedTuple):
    pools: tuple[Pool, ...]
    """One puzzle comes from each pool, and none twice. The first names the maze's kind."""
    rules: range
    """How many the proving controller may have."""
    dots: range
    random: bool = False
    needs_barrier: bool = False
    """Walking and dodging must not be enough to pass it."""


_TUTORIALS: tuple[tuple[Pool, ...], ...] = (
    (),
    ((Corridor,),),
    ((Teleporter,),),
    ((Patrol,),),
    ((LockedDoor,),),
)
# A difficulty takes as many pools from the front as `_PUZZLES` says.
_POOLS = {
    1: (_WALKING, _TIMING, _WALKING, _WALKING, _WALKING),
    2: (_TOOLS, _WALKING, _TOOLS, _TIMING, _TOOLS),
    3: (_CHANCE, _MEMORY, _TIMING, _HIDDEN_TOOLS, _TIMING),
    4: (_FAR_SIGHT, _CHANCE, _FAR_SIGHT, _TIMING, _FAR_SIGHT),
}
_PUZZLES = {
    1: (1, 2, 3, 4, 5),
    2: (1, 2, 3, 4, 5),
    3: (1, 2, 3, 4, 5),
    4: (2, 2, 3, 4, 5),
}
_RULES = {
    1: (range(7, 11), range(12, 16), range(17, 21), range(21, 25), range(25, 31)),
    2: (range(8, 12), range(13, 18), range(19, 24), range(24, 28), range(28, 35)),
    3: (range(10, 15), range(16, 21), range(21, 26), range(26, 31), range(31, 39)),
    4: (range(13, 17), range(17, 21), range(21, 26), range(26, 31), range(31, 39)),
}
_DOTS = {1: range(95, 126), 2: range(95, 126), 3: range(95, 126), 4: range(110, 146)}


def recipe_for(stage: int, difficulty: int) -> Recipe:
    """At stage 0 the difficulty is the tutorial's number. An exam is made like stage 3."""
    if stage not in STANDARD_STAGES:
        raise InputError(f"The stage must be from 0 to 4, or {EXAM} for an exam, not {stage}.")
    if difficulty not in DIFFICULTIES:
        raise InputError(f"The difficulty must be from 1 to 5, not {difficulty}.")
    level = difficulty - 1
    if stage == 0:
        return Recipe(_TUTORIALS[level], rules=range(2, 7 + difficulty), dots=range(14, 31))
    stage = 3 if stage == EXAM else stage
    return Recipe(
        pools=_POOLS[stage][: _PUZZLES[stage][level]],
        rules=_RULES[stage][level],
        dots=_DOTS[stage],
        random=stage >= 3,
        needs_barrier=stage >= 2,
    )
