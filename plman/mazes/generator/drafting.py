"""Draws mazes until one fits its recipe, and plans a controller for it. No engine is involved."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import permutations
from random import Random

from plman.mazes.generator.board import Board
from plman.mazes.generator.controller import Section, count_rules, sections_of
from plman.mazes.generator.gates.gate import Gate
from plman.mazes.generator.geometry import SIDES, DeadEnd
from plman.mazes.generator.induction import EATING, eating_rules, induce, topic_of
from plman.mazes.generator.layout import Layout, lay_out
from plman.mazes.generator.recipes import Recipe
from plman.mazes.generator.walker import Walker

_ROUTES_TRIED = 12
_ROUTES_LEARNT = 3
# Short of the three quarters that open the next maze.
_MOST_FREE_DOTS = 0.7


@dataclass
class Draft:
    layout: Layout
    sections: list[Section]


def draft(rng: Random, recipe: Recipe, first: type[Gate] | None, difficulty: int) -> Draft:
    """One attempt at a maze with this puzzle in it. Most attempts raise `DeadEnd`."""
    kinds = [first] if first else []
    for pool in recipe.pools[1:]:
        kinds.append(rng.choice([kind for kind in pool if kind not in kinds]))
    rng.shuffle(kinds)
    board = Board(rng)
    gates = [kind(board, difficulty, random=recipe.random) for kind in kinds]
    layout = lay_out(board, gates, rng.choice(recipe.dots))
    if board.dots() not in recipe.dots:
        raise DeadEnd("Too many dots, or too few.")
    essential = [gate for gate in gates if type(gate) is first]
    if recipe.needs_barrier:
        essential.append(next(gate for gate in gates if gate.is_barrier))
    if any(layout.dots_before(gate) > _MOST_FREE_DOTS * board.dots() for gate in essential):
        raise DeadEnd("It could be passed without solving its puzzle.")
    sections = _shortest_controller(layout, rng)
    if count_rules(sections) not in recipe.rules:
        raise DeadEnd("Too many rules, or too few.")
    return Draft(layout, sections)


def _shortest_controller(layout: Layout, rng: Random) -> list[Section]:
    """Try several orders of eating, as a student would, so that one bad order inflates nothing."""
    walkers = []
    for appetite in rng.sample(list(permutations(SIDES)), _ROUTES_TRIED):
        with suppress(DeadEnd):
            walkers.append(layout.walk(appetite))
    reflexes = [section for gate in layout.gates for section in gate.reflexes()]
    controllers = []
    for walker in sorted(walkers, key=_awkward_moments)[:_ROUTES_LEARNT]:
        with suppress(DeadEnd):
            controllers.append(reflexes + sections_of(induce(walker.moments, walker.appetite)))
    if not controllers:
        raise DeadEnd("No route can be put into rules.")
    return min(controllers, key=count_rules)


def _awkward_moments(walker: Walker) -> int:
    eating = eating_rules(walker.appetite)
    return sum(topic_of(moment, eating) != EATING for moment in set(walker.moments))
