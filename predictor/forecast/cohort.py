"""One class in one year, as plain data."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

OUTCOMES = ("high", "middle", "low")
HIGH, MIDDLE, LOW = range(3)
DAYS_IN_A_WEEK = 7

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]


class Score(NamedTuple):
    """One try at a task. Days count from the course's start."""

    student: str
    day: float
    task: str
    score: float


class Answers(NamedTuple):
    """One filling of the questionnaire. Each choice is -1 or 1, or 0 for neither."""

    student: str
    day: float
    choices: tuple[int, ...]


_ROW = np.dtype([("student", np.intp), ("day", float), ("task", np.intp), ("score", float)])


@dataclass(frozen=True)
class Cohort:
    students: list[str]
    """Sorted, so that the order of a file's rows changes nothing."""
    scores: NDArray[np.void]
    """Rows like `Score`, with numbers for the students and the tasks."""
    answers: list[Answers] = field(default_factory=list)
    outcomes: Indices | None = None
    """For each student of a finished cohort, an index into `OUTCOMES`."""

    @classmethod
    def of(
        cls, students: Iterable[str], scores: Sequence[Score], answers: Iterable[Answers] = ()
    ) -> Self:
        """Whatever is about other students is left out."""
        names = sorted(set(students))
        number = {name: n for n, name in enumerate(names)}
        task = {name: n for n, name in enumerate(sorted({score.task for score in scores}))}
        rows = [(number[who], day, task[t], x) for who, day, t, x in scores if who in number]
        return cls(names, np.array(rows, _ROW), [a for a in answers if a.student in number])

    @classmethod
    def finished(
        cls, outcomes: Mapping[str, int], scores: Sequence[Score], answers: Iterable[Answers] = ()
    ) -> Self:
        cohort = cls.of(outcomes, scores, answers)
        return replace(cohort, outcomes=np.array([outcomes[s] for s in cohort.students], np.intp))

    def before(self, day: float) -> Self:
        answers = [each for each in self.answers if each.day < day]
        return replace(self, scores=self.scores[self.scores["day"] < day], answers=answers)
