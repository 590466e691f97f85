"""A search for the shortest list of rules that wins, by the edits that a student makes.

A rule is (mask, value, action): it fires if `view & mask == value` and the action is sensible. The
first that fires is followed, as in a controller with no memory.
"""

import math
import random
from functools import partial

import numpy as np
from numpy.typing import NDArray

from predictor.learning.arena import Arena
from predictor.learning.game_tree import OVER, STATUS, VIEW, GameTree, Nodes, child, path_to
from predictor.learning.jit import jit
from predictor.learning.record import Experiment, Record
from predictor.learning.senses import (
    CELLS,
    DOT,
    RUNNING,
    SYMBOL_BITS,
    SYMBOL_MASK,
    WAIT,
    sensible,
)

Rule = tuple[int, int, int]
Table = NDArray[np.int64]

_CELL_MASKS = [SYMBOL_MASK << SYMBOL_BITS * cell for cell in range(CELLS)]
_VERB_WEIGHTS = (1, 3, 0.1, 3, 0.3)
"""How readily a new rule moves, gets, drops, uses or waits."""
_DOTS_PER_RULE = 0.15
_TEMPERATURE = 0.5
"""In dots. An edit that loses this many is kept about one time in three."""


class RuleSearch:
    def __init__(self, arena: Arena) -> None:
        self.tree = GameTree(arena)
        self.record = Record(arena)
        self._random = random.Random(arena.seed)
        self._worth = -math.inf
        self._try([_dot_rule(side) for side in self._random.sample(range(4), 4)])

    def advance(self) -> None:
        """Edit the list and play one game."""
        rules = list(self._rules)
        self._edit(rules)
        while self._random.random() < 0.3:
            self._edit(rules)
        self._try(rules)

    def _edit(self, rules: list[Rule]) -> None:
        chance = self._random
        roll = chance.random()
        if roll < 0.6 or not rules:
            rule = self._new_rule()
        else:
            mask, value, action = rule = rules.pop(chance.randrange(len(rules)))
            if roll < 0.7:
                return
            if roll < 0.85:
                mask &= ~chance.choice([cell for cell in _CELL_MASKS if cell & mask] or [0])
                rule = mask, value & mask, action
        rules.insert(chance.choice([0, len(rules), chance.randint(0, len(rules))]), rule)

    def _new_rule(self) -> Rule:
        """For something seen in the last game, more often near where it went wrong."""
        chance = self._random
        turns_back = int(len(self._views) * chance.random() ** 3)
        view = self._views[-1 - turns_back]
        actions = sensible_actions(view).tolist()
        (action,) = chance.choices(actions, [_VERB_WEIGHTS[action // 4] for action in actions])
        mask = sum(chance.sample(_CELL_MASKS, chance.choice((0, 1, 2, 2, 3, 4, CELLS))))
        if action != WAIT:
            mask |= _CELL_MASKS[2 * (action % 4) + 1]
        return mask, view & mask, action

    def _try(self, rules: list[Rule]) -> None:
        table = np.array(rules, np.int64).reshape(-1, 3)
        fired = np.zeros(len(rules), np.bool_)
        node = self.tree.play(partial(walk_rules, table, fired))
        used = [rule for rule, was_used in zip(rules, fired.tolist(), strict=True) if was_used]
        self.record.consider(self.tree.share(node), len(used), partial(self.tree.actions_to, node))
        worth = self.tree.fitness(node) - _DOTS_PER_RULE * len(used)
        if worth >= self._worth - self._random.expovariate(1 / _TEMPERATURE) * self._slack():
            self._worth = worth
            # The rules that eat stay, since they are needed as soon as the player gets further.
            self._rules = [rule for rule in rules if rule in used or rule in _DOT_RULES]
            self._views: list[int] = path_to(self.tree.nodes, node, VIEW).tolist()

    def _slack(self) -> float:
        return 0.1 if self.record.share == 1 else 1.0


def _dot_rule(side: int) -> Rule:
    cell = 2 * side + 1
    return _CELL_MASKS[cell], DOT << 3 << SYMBOL_BITS * cell, side


_DOT_RULES = {_dot_rule(side) for side in range(4)}


@jit
def sensible_actions(view: int) -> NDArray[np.int64]:
    return np.array([action for action in range(WAIT + 1) if sensible(view, action)])


@jit
def walk_rules(rules: Table, fired: NDArray[np.bool_], nodes: Nodes, node: int) -> tuple[int, int]:
    """A `Walk`, which ends where no rule fires."""
    while nodes[node, STATUS] == RUNNING:
        view = nodes[node, VIEW]
        index = 0
        while index < len(rules) and not (
            view & rules[index, 0] == rules[index, 1] and sensible(view, rules[index, 2])
        ):
            index += 1
        if index == len(rules):
            break
        fired[index] = True
        following = child(nodes, node, rules[index, 2])
        if not following:
            return node, rules[index, 2]
        node = following
    return node, OVER


def search_rules(arena: Arena, games: int) -> Experiment:
    search = RuleSearch(arena)
    return search.record.follow(search.advance, games, search.tree.exhausted, until_won=False)
