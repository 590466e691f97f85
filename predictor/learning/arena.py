"""One maze in the engine, with an account of what its games have cost."""

from collections.abc import Sequence

import msgspec

from plman.diagnosis import Finding
from plman.engine import Engine, Glimpse
from predictor.learning.senses import ACTIONS, FAULT, THREAT, WON

LONGEST_GAME = 1250
"""Turns. No stage allows more."""
MOST_INFERENCES = 150_000_000
"""For one experiment. Few mazes come near it: it bounds those that are huge, slow or loop."""
# Faults that take long but few inferences.
_HIDDEN_COSTS = {"memory_limit": MOST_INFERENCES // 3, "time_limit": MOST_INFERENCES}
_COST_OF_CHARTING_A_CELL = 30


class Thing(msgspec.Struct, frozen=True, array_like=True):
    id: int
    look: str | float
    kind: int
    x: int
    y: int
    solid: bool
    active: bool


class Scene(msgspec.Struct, frozen=True):
    rows: list[list[str | float]]
    walls: list[str | float]
    things: list[Thing]
    dots_total: int
    random: bool

    def threats(self) -> list[Thing]:
        return [thing for thing in self.things if thing.kind == THREAT]


class Program(msgspec.Struct, frozen=True):
    behaviours: list[str]
    own_rules: int


class Arena:
    """Every game has the same seed, so the same actions always give the same game."""

    def __init__(self, engine: Engine, seed: int) -> None:
        self._engine = engine
        self.seed = seed
        self.fault: Finding | None = None
        self.actions_to_fault: list[str] = []
        self._played: list[int] = []
        self._last_inference = engine.inferences() + MOST_INFERENCES
        self.offer(ACTIONS)
        self.start()
        self.first_scene = self.scene()

    def offer(self, actions: Sequence[str]) -> None:
        self.actions = actions
        self._engine.prepare_trials(actions)

    def start(self, actions: Sequence[int] = ()) -> Glimpse:
        """Start a game, and repeat actions that were played before."""
        self._played = list(actions)
        return self._checked(self._engine.start_trial(self.seed, self._played))

    def start_with_other_luck(self, set_up: int, play: int) -> Glimpse:
        """Start a game whose set-up and play have seeds this far from the usual one."""
        self._played = []
        glimpse = self._checked(self._engine.start_trial(self.seed + set_up, []))
        self._engine.reseed_trial(self.seed + play)
        return glimpse

    def turn(self, action: int) -> Glimpse:
        self._played.append(action)
        return self._checked(self._engine.trial_turn(action))

    def scene(self) -> Scene:
        scene = msgspec.convert(self._engine.about_trial("scene"), Scene)
        self._last_inference -= _COST_OF_CHARTING_A_CELL * sum(map(len, scene.rows))
        return scene

    def program(self) -> Program:
        return msgspec.convert(self._engine.about_trial("maze_program"), Program)

    def exhausted(self) -> bool:
        return self._engine.inferences() > self._last_inference

    def share(self, eaten: int, status: int) -> float:
        """The score of a game, which is 1 only for a win."""
        if status == WON:
            return 1.0
        total = max(self.first_scene.dots_total, 1)
        return min(max(eaten, 0), total - 1) / total

    def _checked(self, glimpse: Glimpse) -> Glimpse:
        if glimpse[-1] == FAULT:
            fault = msgspec.convert(self._engine.about_trial("trial_fault"), Finding)
            self._last_inference -= _HIDDEN_COSTS.get(fault.code, 0)
            if not self.fault:
                self.fault = fault
                self.actions_to_fault = [self.actions[action] for action in self._played]
        return glimpse
