"""The engine with the learners beside it, as the sandbox runs it."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import NoReturn

from plman.diagnosis import Finding
from plman.engine import Engine
from plman.sandbox.zygote import start_serving
from predictor.learning.arena import Arena
from predictor.learning.evolution import HYPERNEAT, NEAT, evolve
from predictor.learning.planner import plan
from predictor.learning.record import Experiment
from predictor.learning.rule_lists import search_rules
from predictor.learning.survey import survey
from predictor.measurements import Attempt, Learner, Survey

_EXPERIMENTS: dict[Learner, Callable[[Arena, int], Experiment]] = {
    "neat": partial(evolve, NEAT),
    "hyperneat": partial(evolve, HYPERNEAT),
    "rules": search_rules,
    "planner": plan,
}
_SECONDS_BETWEEN_REPORTS = 0.2

# Its last dot is walled in, so that no learner stops early.
_REHEARSAL = """
map_format_version(1.1).
map(['######', '# .#.#', '######']).
num_dots(2).
pacman_start(1, 1).
initMap :- addSolidObject('#').
"""


class Laboratory(Engine):
    def __init__(self, behaviours: Sequence[str] = ()) -> None:
        super().__init__(behaviours)
        self._rehearse()

    def set_up_fault(self, seed: int) -> Finding | None:
        return Arena(self, seed).fault

    def repeat(self, seed: int, actions: list[str]) -> None:
        self.prepare_trials(actions)
        self.start_trial(seed, list(range(len(actions))))

    def survey(self, seed: int) -> Survey:
        return survey(Arena(self, seed))

    def begin(self, learner: Learner, seed: int, budget: int) -> int:
        self._experiment = _EXPERIMENTS[learner](Arena(self, seed), budget)
        return 0

    def resume(self) -> int | Attempt:
        """Work for a moment. Gives the effort spent so far or, at the end, the result."""
        pause = time.monotonic() + _SECONDS_BETWEEN_REPORTS
        try:
            while True:
                effort = next(self._experiment)
                if time.monotonic() > pause:
                    return effort
        except StopIteration as end:
            attempt: Attempt = end.value
            return attempt

    def _rehearse(self) -> None:
        """Numba and Python load code at first use, which cannot be done behind the wall."""
        self.load_maze(_REHEARSAL, marked=False)
        self.survey(0)
        for learner in _EXPERIMENTS:
            self.begin(learner, 0, 2)
            list(self._experiment)


def start(*behaviours: str) -> NoReturn:
    start_serving(Laboratory, behaviours)
