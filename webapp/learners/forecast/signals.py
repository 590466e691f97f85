"""Plain signs of trouble, as of now. They need no past cohort."""

from datetime import datetime
from statistics import median_low
from typing import NamedTuple

from grading.ladder import Progress, State

IDLE_DAYS = 7
STUCK_ATTEMPTS = 5
BEHIND_MAZES = 3


class Signals(NamedTuple):
    """Each is 0 unless it has reached its threshold."""

    idle_days: int = 0
    failed_attempts: int = 0
    mazes_behind: int = 0

    @property
    def urgency(self) -> tuple[int, int, int, int]:
        return sum(map(bool, self)), self.mazes_behind, self.idle_days, self.failed_attempts


def signals_of(
    everyone: dict[int, Progress], starts: dict[int, datetime], now: datetime
) -> dict[int, Signals]:
    """By member id, as is when each could start. Nobody who has nothing left to do is idle."""
    passed = {
        id: sum(rung.state is State.PASSED for _, rung in progress.rungs())
        for id, progress in everyone.items()
    }
    typical, found = median_low(passed.values() or [0]), {}
    for id, progress in everyone.items():
        tried = (r.work.attempts[-1] for _, r in progress.rungs() if r.work and r.work.attempts)
        step = progress.next_step(now)
        last = max((each.received for each in tried), default=starts[id])
        idle = (now - last).days if step else 0
        attempts = len(step[1].work.attempts) if step and step[1].work else 0
        behind = typical - passed[id]
        found[id] = Signals(
            idle * (idle >= IDLE_DAYS),
            attempts * (attempts >= STUCK_ATTEMPTS),
            behind * (behind >= BEHIND_MAZES),
        )
    return found
