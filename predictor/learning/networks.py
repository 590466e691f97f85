"""The networks that NEAT and HyperNEAT evolve, and how one plays.

A network is a matrix as `genome.wiring` makes. Its inputs are a 3x3 sheet for each kind of thing,
and a constant. Its last eight rows are the outputs: four verbs, then four sides.
"""

import math

import numpy as np

from predictor.learning.game_tree import OVER, STATUS, VIEW, Nodes, child
from predictor.learning.genome import Floats, Genome, Links, wiring
from predictor.learning.jit import jit
from predictor.learning.senses import CELLS, HAND, KINDS, RUNNING, WAIT, sensible, symbol_at

BIAS = KINDS * CELLS
INPUTS = BIAS + 1
OUTPUTS = 8

# A CPPN is asked about each pair of cells of a 3x3 sheet. Its first outputs are the weights from
# each kind's input sheet, and these follow.
_WITHIN_FIRST, _ONWARD, _WITHIN_SECOND, _TO_VERB, _TO_SIDE, _BIASES = range(KINDS, KINDS + 6)
CPPN_OUTPUTS = _BIASES + 1
_POINTS = [(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1)]
_QUERIES = np.array(
    [
        (x1, y1, x2, y2, math.dist((x1, y1), (x2, y2)), (x1, y1) == (x2, y2), 1)
        for x2, y2 in _POINTS
        for x1, y1 in _POINTS
    ]
).T.copy()
CPPN_INPUTS = len(_QUERIES)
_WEAKEST_LINK = 0.2


def direct_network(genome: Genome) -> Floats:
    """NEAT: the genome is the network."""
    return wiring(genome.links, genome.weights, INPUTS, OUTPUTS)[0]


def substrate_network(genome: Genome) -> Floats:
    """HyperNEAT: the genome is a CPPN, which sets the weights of two recurrent hidden sheets."""
    cppn = wiring(genome.links, genome.weights, CPPN_INPUTS, CPPN_OUTPUTS)
    return _substrate(_pattern(*cppn, _QUERIES))


@jit
def _pattern(cppn: Floats, hidden: Links, queries: Floats) -> Floats:
    """The CPPN's outputs, with a column for each query."""
    inputs, count = queries.shape
    values = np.zeros((cppn.shape[1], count))
    for row in range(inputs):
        for query in range(count):
            values[row, query] = queries[row, query]
    for row in range(len(cppn)):
        own = values[inputs + row]
        for source in range(inputs + row):
            if cppn[row, source]:
                for query in range(count):
                    own[query] += cppn[row, source] * values[source, query]
        for query in range(count):
            own[query] = _shaped(own[query], hidden[row] % 4 if row < len(hidden) else -1)
    return values[inputs + len(hidden) :]


@jit
def _shaped(total: float, function: int) -> float:
    if function == -1:
        return math.copysign(max(abs(total) - _WEAKEST_LINK, 0.0), total)
    if function == 0:
        return math.exp(-total * total)
    if function == 1:
        return math.sin(total)
    return abs(total) if function == 2 else math.tanh(total)


@jit
def _substrate(pattern: Floats) -> Floats:
    first, second, verbs, sides = 0, CELLS, 2 * CELLS, 2 * CELLS + 4
    network = np.zeros((sides + 4, INPUTS + sides + 4))
    for target in range(CELLS):
        network[first + target, BIAS] = pattern[_BIASES, target * CELLS + HAND]
        for source in range(CELLS):
            weights = pattern[:, target * CELLS + source]
            for kind in range(KINDS):
                network[first + target, kind * CELLS + source] = weights[kind]
            network[first + target, INPUTS + first + source] = weights[_WITHIN_FIRST]
            network[second + target, INPUTS + first + source] = weights[_ONWARD]
            network[second + target, INPUTS + second + source] = weights[_WITHIN_SECOND]
            if target % 2:  # Outputs sit on the four edges of their sheets.
                network[verbs + target // 2, INPUTS + second + source] = weights[_TO_VERB]
                network[sides + target // 2, INPUTS + second + source] = weights[_TO_SIDE]
    return network


@jit
def input_for(view: int, cell: int) -> int:
    """The input that a cell turns on, or -1. The hand's six inputs tell objects apart."""
    symbol = symbol_at(view, cell)
    if cell != HAND:
        return (symbol >> 3) * CELLS + cell
    return (symbol & 7) % KINDS * CELLS + cell if symbol else -1


@jit
def chosen_action(view: int, outputs: Floats) -> int:
    """The sensible action whose verb and side add up highest. Waiting is a move of side -0.5."""
    chosen, highest = WAIT, outputs[0] - 0.5
    for action in range(WAIT):
        total = outputs[action // 4] + outputs[4 + action % 4]
        if total > highest and sensible(view, action):
            chosen, highest = action, total
    return chosen


@jit
def walk_network(network: Floats, state: Floats, nodes: Nodes, node: int) -> tuple[int, int]:
    """A `Walk`. The state holds each unit's last value, so a link from a later unit is a memory."""
    units = len(network)
    lit = np.empty(CELLS, np.int64)
    while nodes[node, STATUS] == RUNNING:
        view = nodes[node, VIEW]
        for cell in range(CELLS):
            lit[cell] = input_for(view, cell)
        for unit in range(units):
            total = network[unit, BIAS]
            for column in lit:
                if column >= 0:
                    total += network[unit, column]
            for source in range(units):
                total += network[unit, INPUTS + source] * state[source]
            state[unit] = total / (1 + abs(total))
        action = chosen_action(view, state[units - OUTPUTS :])
        following = child(nodes, node, action)
        if not following:
            return node, action
        node = following
    return node, OVER
