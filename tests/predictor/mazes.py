"""Mazes for the predictor's tests."""

from predictor.measurements import Budget
from tests.builders import maze

BRIEF = Budget(runs=1, neat=15, hyperneat=15, rules=1000, planner=100)

# There is a gap in the trail, and a branch that has to be eaten first.
WINDING = maze(
    "###########",
    "#@...#....#",
    "####.#.##.#",
    "#....#.##.#",
    "#.####.#..#",
    "#... ..#.##",
    "########.##",
    "#........##",
    "###########",
)

LOCKED = maze(
    "#########",
    "#@.. ...#",
    "# #######",
    "#########",
    init="""
        createGameEntity(Door, '|', object, 4, 1, inactive, norule,
                         data(door, solid, static, norule, 'A door')),
        createGameEntity(Key, k, object, 1, 2, inactive, norule,
                         data(key, not_solid, not_static, unlock, 'A key')),
        Door \\== Key""",
    extra="unlock(_, _, X, Y, _) :- entityLocation(Door, X, Y, '|'), destroyGameEntity(Door).",
)

WALLED_IN = maze("#######", "#@..#.#", "#######")


def trapped(goal):
    """A corridor whose own code runs `goal` once the player is past two of its four dots."""
    return maze(
        "#######",
        "#@....#",
        "#######",
        init="createGameEntity('', non_interactive, 0, 0, active, trap, 0)",
        extra=f"trap(_) :- entityLocation(0, 3, _, _), {goal}.\nforever :- forever.",
    )
