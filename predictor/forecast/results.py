"""What a forecast says besides its chances. The site stores these, so this imports no NumPy."""

from enum import StrEnum

from msgspec import Struct


class Topic(StrEnum):
    """What a few features say together."""

    MISSING = "missing"
    AHEAD = "ahead"
    LATE = "late"
    IDLE = "idle"
    TRIES = "tries"
    PROGRESS = "progress"
    MARKS = "marks"
    ANSWERS = "answers"


class Reason(Struct, frozen=True, array_like=True):
    topic: Topic
    more: bool
    """Whether the student has more of it than most of the class."""
    effect: float
    """On the chance of high marks less that of low ones."""


Figures = tuple[float, float]
"""The log loss, and the share of students whose likeliest outcome came true."""


class Validation(Struct, frozen=True):
    picked: tuple[str, ...]
    """The models whose chances are averaged."""
    figures: Figures
    by_model: dict[str, Figures]
    students: int
    by_cohort: bool
    """Whether whole cohorts were held out, or only students."""
