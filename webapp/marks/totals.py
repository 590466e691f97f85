"""The total that the gradebook shows, the exports hold and the LMS is sent."""

from datetime import UTC, datetime
from statistics import median_low

from grading.course import Ladder
from grading.ladder import Progress, Rung, StageProgress, progress


def total_of(own: Progress) -> int | None:
    """None, and not zero, until something of the student's has a mark."""
    return own.points if any(map(_is_begun, own.stages)) else None


def points_in(stage: StageProgress) -> int | None:
    return stage.points if _is_begun(stage) else None


def counted_mark(rung: Rung) -> int | None:
    """A maze with only late work has been begun, and earns nothing."""
    if rung.mark is None and rung.work and rung.work.best is not None:
        return 0
    return rung.mark


def most_points(ladder: Ladder) -> int:
    """What is on offer before any deadline: a 10 on each of the hardest mazes."""
    return progress(ladder, [], datetime.min.replace(tzinfo=UTC)).on_offer


def full_marks(ladder: Ladder) -> int:
    """A 10 on every maze at its stage's middle difficulty. Harder mazes earn a bonus."""
    middling = sum(stage.mazes * median_low(stage.worth.values()) for stage in ladder.stages)
    return min(middling, most_points(ladder))


def _is_begun(stage: StageProgress) -> bool:
    return any(counted_mark(rung) is not None for rung in stage.rungs)
