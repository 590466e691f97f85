"""A prediction, as plain data."""

from msgspec import Struct

from plman.results import Diagnostic
from predictor.measurements import Learner


class Intervals(Struct, frozen=True):
    confidence: float
    stage: tuple[int, int]
    difficulty: tuple[float, float] | None
    difficulty_by_stage: dict[int, tuple[float, float]]
    student_minutes: tuple[int, int] | None


class LearnerCurves(Struct, frozen=True):
    """The means of a learner's runs."""

    budget: int
    effort: list[float]
    easiness: list[float]
    difficulty: list[float]
    effort_to_reach: dict[int, float | None]
    """By percentage of the dots."""
    best_by_run: list[float]
    smallest_winner: int | None
    """In links, rules or object actions."""


class Prediction(Struct, frozen=True):
    stage: int
    difficulty: int | None
    difficulty_by_stage: dict[int, float]
    student_minutes: int | None
    intervals: Intervals
    stage_probabilities: list[float]
    reasons: list[str]
    cautions: list[str]
    won: bool
    """Whether any player won it."""
    familiar: bool
    """False if it is unlike the mazes that the model was calibrated on."""
    maze_errors: list[Diagnostic]
    curves: dict[Learner, LearnerCurves]
    similarity: dict[str, float]
    seed: int
