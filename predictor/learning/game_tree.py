"""The games played so far, as a tree of actions.

Offspring mostly repeat their parents' moves. A player walks down the tree in compiled code, and the
engine is asked only when it steps off the edge.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from predictor.learning.arena import LONGEST_GAME, Arena, Scene
from predictor.learning.jit import jit
from predictor.learning.senses import FIXTURE, GET, HAND, LOST, RUNNING, USE, kind_beside, symbol_at

Nodes = NDArray[np.int64]
Walk = Callable[[Nodes, int], tuple[int, int]]
"""From a node, as far as the tree goes: the node reached, and the action wanted there or OVER."""

# A node is a row with these columns. Node 0 is the start, so 0 can also mean "no such node".
VIEW, PLACE, EATEN, STATUS, ACTION, PARENT, CHILD, SIBLING, TURNS, IDLE, FINDS = range(11)
OVER = -1
MOST_NODES = 1_000_000

# Dots alone give no lead on a key or a door, so finds count too. A new place is one find.
_DOTS_PER_FIND = 0.05
_FINDS_PER_FEAT = 40


def patience_in(scene: Scene) -> int:
    """A game is given up after this many turns with no dot and no new place."""
    return 16 if scene.threats() else 4


class GameTree:
    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        self.nodes: Nodes = np.zeros((MOST_NODES + LONGEST_GAME + 1, FINDS + 1), np.int64)
        self._size = 1
        self._patience = patience_in(arena.first_scene)
        _fill(self.nodes, 0, *arena.start())

    def play(self, walk: Walk) -> int:
        """The last node of a player's game."""
        nodes, arena = self.nodes, self.arena
        node, action = walk(nodes, 0)
        if action == OVER or self.exhausted():
            return node
        arena.start(self.actions_to(node))
        while action != OVER:
            _grow(nodes, self._size, node, action, self._patience, *arena.turn(action))
            node, action = walk(nodes, self._size)
            self._size += 1
        return node

    def exhausted(self) -> bool:
        return self._size >= MOST_NODES or self.arena.exhausted()

    def actions_to(self, node: int) -> list[int]:
        actions: list[int] = path_to(self.nodes, node, ACTION)[1:].tolist()
        return actions

    def share(self, node: int) -> float:
        return self.arena.share(self.nodes.item(node, EATEN), self.nodes.item(node, STATUS))

    def fitness(self, node: int) -> float:
        if self.share(node) == 1:
            return self.arena.first_scene.dots_total + _DOTS_PER_FIND * LONGEST_GAME
        return self.nodes.item(node, EATEN) + _DOTS_PER_FIND * self.nodes.item(node, FINDS)


@jit
def child(nodes: Nodes, node: int, action: int) -> int:
    found: int = nodes[node, CHILD]
    while found and nodes[found, ACTION] != action:
        found = nodes[found, SIBLING]
    return found


@jit
def path_to(nodes: Nodes, node: int, column: int) -> NDArray[np.int64]:
    """One column of each node from the start to this one."""
    values = np.empty(nodes[node, TURNS] + 1, np.int64)
    for turn in range(len(values) - 1, -1, -1):
        values[turn] = nodes[node, column]
        node = nodes[node, PARENT]
    return values


@jit
def _fill(nodes: Nodes, node: int, view: int, x: int, y: int, eaten: int, status: int) -> None:
    nodes[node, VIEW] = view
    nodes[node, PLACE] = (x << 32) + (y << 8) + symbol_at(view, HAND)
    nodes[node, EATEN] = eaten
    nodes[node, STATUS] = status


@jit
def _grow(
    nodes: Nodes,
    node: int,
    parent: int,
    action: int,
    patience: int,
    view: int,
    x: int,
    y: int,
    eaten: int,
    status: int,
) -> None:
    _fill(nodes, node, view, x, y, eaten, status)
    nodes[node, ACTION] = action
    nodes[node, PARENT] = parent
    nodes[node, SIBLING] = nodes[parent, CHILD]
    nodes[parent, CHILD] = node
    nodes[node, TURNS] = nodes[parent, TURNS] + 1

    earlier = parent
    while earlier and nodes[earlier, PLACE] != nodes[node, PLACE]:
        earlier = nodes[earlier, PARENT]
    been_here = nodes[earlier, PLACE] == nodes[node, PLACE]
    idle = been_here and nodes[earlier, EATEN] >= eaten
    finds = _FINDS_PER_FEAT if _is_feat(nodes, node) else int(not been_here)
    nodes[node, FINDS] = nodes[parent, FINDS] + finds
    nodes[node, IDLE] = nodes[parent, IDLE] + 1 if idle else 0
    if status == RUNNING and (nodes[node, IDLE] > patience or nodes[node, TURNS] >= LONGEST_GAME):
        nodes[node, STATUS] = LOST


@jit
def _is_feat(nodes: Nodes, node: int) -> bool:
    """Whether its action cleared away a fixture, or took an object not held before."""
    verb, side = divmod(nodes[node, ACTION], 4)
    view, earlier = nodes[node, VIEW], nodes[node, PARENT]
    if verb == USE:
        return kind_beside(nodes[earlier, VIEW], side) == FIXTURE != kind_beside(view, side)
    if verb != GET:
        return False
    while earlier and symbol_at(nodes[earlier, VIEW], HAND) != symbol_at(view, HAND):
        earlier = nodes[earlier, PARENT]
    return symbol_at(nodes[earlier, VIEW], HAND) != symbol_at(view, HAND)
