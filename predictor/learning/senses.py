"""What a learner sees and may do. prolog/trial.pl explains views and symbols."""

from predictor.learning.jit import jit

FLOOR, WALL, DOT, THREAT, TOOL, FIXTURE = range(6)
KINDS = 6
CELLS = 9
HAND = 4
"""The centre cell of a view, which shows what the player holds."""
SYMBOL_BITS = 6
SYMBOL_MASK = (1 << SYMBOL_BITS) - 1

RUNNING, WON, LOST, FAULT = range(4)

SIDES = ("up", "left", "right", "down")
OFFSETS = ((0, -1), (-1, 0), (1, 0), (0, 1))
VERBS = ("move", "get", "drop", "use")
MOVE, GET, DROP, USE = range(4)
ACTIONS = (*(f"{verb}({side})" for verb in VERBS for side in SIDES), "move(none)")
"""An action is an index into these: 4 * verb + side, or WAIT."""
WAIT = 16


@jit
def symbol_at(view: int, cell: int) -> int:
    return view >> SYMBOL_BITS * cell & SYMBOL_MASK


@jit
def kind_beside(view: int, side: int) -> int:
    return symbol_at(view, 2 * side + 1) >> 3


@jit
def sensible(view: int, action: int) -> bool:
    """Whether a player who sees this would try that. Only the engine knows if it works."""
    if action == WAIT:
        return True
    verb, kind = action // 4, kind_beside(view, action % 4)
    holding = symbol_at(view, HAND) != 0
    if verb == MOVE:
        return kind != WALL
    if verb == GET:
        return kind == TOOL and not holding
    if verb == DROP:
        return holding and kind != WALL
    return holding and kind in (THREAT, TOOL, FIXTURE)
