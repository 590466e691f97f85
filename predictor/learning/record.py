"""Keeping the score of a learner while it works."""

from collections.abc import Callable, Generator

from predictor.learning.arena import Arena
from predictor.measurements import Attempt

Experiment = Generator[int, None, Attempt]
"""Yields the effort spent so far."""


class Record:
    """The best game so far and, of the players that equal it, the smallest."""

    def __init__(self, arena: Arena) -> None:
        self._arena = arena
        self._effort = 0
        self._steps: list[tuple[int, float]] = []
        self._actions: list[int] = []
        self._size = 0
        self.share = -1.0

    def consider(self, share: float, size: int, actions: Callable[[], list[int]]) -> None:
        if share > self.share:
            if self._steps and self._steps[-1][0] == self._effort:
                self._steps.pop()
            self._steps.append((self._effort, share))
        if (share, -size) > (self.share, -self._size):
            self.share, self._size, self._actions = share, size, actions()

    def follow(
        self,
        advance: Callable[[], None],
        budget: int,
        exhausted: Callable[[], bool],
        *,
        until_won: bool = True,
    ) -> Experiment:
        """Spend the budget, one call of `advance` at a time."""
        cut_short = False
        while self._effort < budget and not (cut_short or (until_won and self.share == 1)):
            advance()
            self._effort += 1
            cut_short = exhausted()
            yield self._effort
        return Attempt(
            seed=self._arena.seed,
            budget=budget,
            steps=self._steps,
            size=self._size,
            actions=[self._arena.actions[action] for action in self._actions],
            cut_short=cut_short,
            fault=self._arena.fault,
            actions_to_fault=self._arena.actions_to_fault,
        )
