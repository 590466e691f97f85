"""A search for any sequence of actions that wins, by a player who sees the whole board.

It keeps the best way to each situation that it has met. A game returns to one of them, runs a few
errands chosen by chance, such as taking an object to a door, and then eats what it can reach.
"""

import contextlib
import random
import re
from dataclasses import dataclass

from plman.engine import Glimpse
from predictor.learning.arena import LONGEST_GAME, Arena, Scene, Thing
from predictor.learning.chart import Chart, Place, beside, nearest, routes
from predictor.learning.record import Experiment, Record
from predictor.learning.senses import (
    ACTIONS,
    DROP,
    GET,
    HAND,
    MOVE,
    RUNNING,
    SIDES,
    THREAT,
    TOOL,
    USE,
    WAIT,
    kind_beside,
    sensible,
    symbol_at,
)

# A maze with a wand writes the names of its spells on the walls.
_SPELL = re.compile(r"\b[a-z]\w*[A-Z]\w*", re.ASCII)
_MOST_SPELLS = 8
_LONGEST_AIM = 6
_RETREAT = 12


class _GameOver(Exception):
    pass


@dataclass
class _Way:
    actions: list[int]
    merit: tuple[int, int, int]
    prospect: int
    """Dots eaten or within reach."""
    tries: int = 0


class Planner:
    def __init__(self, arena: Arena) -> None:
        self._arena = arena
        self.record = Record(arena)
        self._random = random.Random(arena.seed)
        self._ways: dict[object, _Way] = {}
        self._originals = {thing.id for thing in arena.first_scene.things}
        written = "\n".join("".join(map(str, row)) for row in arena.first_scene.rows)
        spells = sorted(set(_SPELL.findall(written)))[:_MOST_SPELLS]
        arena.offer([*ACTIONS, *(f"use({spell},{side})" for spell in spells for side in SIDES)])
        self._uses = [4 * USE, *range(len(ACTIONS), len(arena.actions), 4)]

    def advance(self) -> None:
        """Play one game."""
        first = not self._ways
        self._actions = [] if first else self._choose_way()
        self._order = self._random.sample(range(4), 4)
        self._meals: list[int] = []
        """The dots eaten after each turn since the last look around."""
        try:
            self._note(self._arena.start(self._actions))
            self._look_around()
            for _ in range(0 if first else self._random.choice((0, 1, 2, 2, 3, 4))):
                self._run_errand()
                self._look_around()
            self._eat()
            self._look_around()
        except _GameOver:
            self._remember_retreat()
        if self._share() > self.record.share:
            share, actions = self._share(), self._simplified()
            self.record.consider(share, _object_actions(actions), actions.copy)

    def _share(self) -> float:
        return self._arena.share(self._eaten, self._status)

    def _simplified(self) -> list[int]:
        """The last game, waiting instead of each object action that its score does not need."""
        share, best = self._share(), self._actions
        for turn in reversed(range(len(best))):
            if turn < len(best) and _object_actions([best[turn]]) and not self._arena.exhausted():
                self._actions = best[:turn]
                self._note(self._arena.start(self._actions))
                with contextlib.suppress(_GameOver):
                    for action in (WAIT, *best[turn + 1 :]):
                        self._act(action)
                if self._share() == share:
                    best = self._actions
        return best

    def _choose_way(self) -> list[int]:
        ways = list(self._ways.values())
        total = max(self._arena.first_scene.dots_total, 1)
        best = max(way.prospect + way.merit[0] for way in ways)
        weights = [
            0.01 ** ((best - way.prospect - way.merit[0]) / total) / (1 + way.tries) for way in ways
        ]
        (way,) = self._random.choices(ways, weights)
        way.tries += 1
        undone = self._random.choice((0, 0, self._random.randrange(_RETREAT)))
        return way.actions[: max(len(way.actions) - undone, 0)]

    def _look_around(self) -> None:
        self._scene: Scene = self._arena.scene()
        self._chart = Chart(self._scene)
        self._reach = dict(routes(self._place, self._chart.free, self._order))
        looks = sorted(
            (str(thing.look), thing.solid)
            for thing in self._scene.things
            if thing.kind != THREAT or thing.id in self._originals
        )
        self._situation = tuple(looks), symbol_at(self._view, HAND), len(self._reach)
        self._prospect = self._eaten + len(self._chart.dots.intersection(self._reach))
        self._remember(self._actions.copy(), self._eaten)
        self._meals.clear()

    def _remember(self, actions: list[int], eaten: int) -> None:
        key = self._situation, 4 * eaten // max(self._arena.first_scene.dots_total, 1)
        merit = eaten, -_object_actions(actions), -len(actions)
        known = self._ways.get(key)
        if known is None or merit > known.merit:
            tries = known.tries if known and known.merit[0] == eaten else 0
            self._ways[key] = _Way(actions, merit, self._prospect, tries)

    def _remember_retreat(self) -> None:
        """After a death, keep the game up to a little before it."""
        kept = len(self._meals) - self._random.randint(2, _RETREAT)
        if kept > 0:
            undone = len(self._meals) - kept
            self._remember(self._actions[:-undone], self._meals[kept - 1])

    def _eat(self) -> None:
        dots, free = self._chart.dots, self._chart.free
        while found := nearest(self._place, dots, free, self._order):
            dots.discard(found[0])
            self._walk(found[1])

    def _run_errand(self) -> None:
        chance = self._random
        holding = symbol_at(self._view, HAND) != 0
        things = [thing for thing in self._scene.things if self._stands(thing, 1)]
        tools = [thing for thing in things if thing.kind == TOOL]
        roll = chance.random()
        if roll < 0.2 or not self._scene.things:
            self._dawdle()
        elif roll < 0.35 and things:
            self._approach(chance.choice(things), 1, 4 * MOVE, times=chance.randint(1, 4))
        elif not holding and tools:
            self._approach(chance.choice(tools), 1, 4 * GET)
        elif not holding:
            self._dawdle()
        elif roll < 0.5:
            self._put_down(things)
        else:
            distance = chance.choice((1, chance.randint(1, _LONGEST_AIM)))
            targets = [thing for thing in self._scene.things if self._stands(thing, distance)]
            if targets:
                use = chance.choice(self._uses)
                self._approach(
                    chance.choice(targets), distance, use, times=chance.choice((1, 1, 3))
                )

    def _dawdle(self) -> None:
        if self._random.random() < 0.3:
            self._walk(self._random.choice(list(self._reach.values())))
        for _ in range(self._random.randint(1, 4)):
            move = self._random.choice((0, 1, 2, 3, WAIT))
            for _ in range(self._random.randint(1, 3)):
                self._walk([move if sensible(self._view, move) else WAIT])

    def _put_down(self, things: list[Thing]) -> None:
        if things and self._random.random() < 0.5:
            self._approach(self._random.choice(things), self._random.randint(1, 2), 4 * DROP)
        else:
            drops = [4 * DROP + side for side in range(4)]
            self._act(self._random.choice([a for a in drops if sensible(self._view, a)] or [WAIT]))

    def _stands(self, thing: Thing, distance: int) -> list[tuple[Place, int]]:
        """The places within reach from which the thing is that far, each with the side it is on."""
        stands = []
        for side in range(4):
            place = thing.x, thing.y
            for _ in range(distance):
                place = beside(place, 3 - side)
            if place in self._reach:
                stands.append((place, side))
        return stands

    def _approach(self, thing: Thing, distance: int, verb: int, times: int = 1) -> None:
        if stands := self._stands(thing, distance):
            place, side = self._random.choice(stands)
            self._walk(self._reach[place])
            for _ in range(times):
                self._act(verb + side)

    def _walk(self, moves: list[int]) -> None:
        for move in moves:
            if move != WAIT and kind_beside(self._view, move) == THREAT:
                self._act(WAIT)
            self._act(move)

    def _act(self, action: int) -> None:
        self._actions.append(action)
        self._note(self._arena.turn(action))

    def _note(self, glimpse: Glimpse) -> None:
        self._view, x, y, self._eaten, self._status = glimpse
        self._place = x, y
        self._meals.append(self._eaten)
        if self._status != RUNNING or len(self._actions) >= LONGEST_GAME:
            raise _GameOver


def _object_actions(actions: list[int]) -> int:
    return sum(action >= 4 * GET and action != WAIT for action in actions)


def plan(arena: Arena, games: int) -> Experiment:
    planner = Planner(arena)
    return planner.record.follow(planner.advance, games, arena.exhausted)
