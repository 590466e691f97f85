"""What a maze's page shows beside its prediction: curves, similar mazes, and students' work."""

from dataclasses import dataclass

import numpy as np
from sqlalchemy.orm import Session

from grading.rules import FULL_MARK
from predictor.curves import Curve, constant_similarity, similarity
from predictor.likeness import most_alike
from predictor.measurements import Learner
from webapp.authoring.pool import Pool
from webapp.models import Assignment, Maze, MazeVersion
from webapp.working_time import work_histories

_EFFORTS = np.linspace(0, 1, 101)
_SHARE_OF_STUDENTS_IN_VIEW = 0.9
_SIMILAR_MAZES = 4


@dataclass(frozen=True)
class Experience:
    """How students did on one text of a maze."""

    students: int
    minutes: float
    """The whole of the curve's effort: nine students in ten reach their best mark within it."""
    median_minutes: float
    curve: Curve
    predicted: Curve | None
    """The mean of the two evolved learners."""

    @property
    def similarity(self) -> float | None:
        return similarity(self.curve, self.predicted) if self.predicted else None

    @property
    def baseline(self) -> float:
        return constant_similarity(self.curve)


def experience_of(db: Session, version: MazeVersion) -> Experience | None:
    """Versions that differ only in their stories count as one."""
    same = [each for each in version.maze.versions if each.text == version.text]
    histories = work_histories(db, Assignment.version_id.in_([each.id for each in same])).values()
    if not histories:
        return None
    to_best = [max(steps, key=lambda step: step.mark).minutes for steps in histories]
    minutes = max(1.0, float(np.quantile(to_best, _SHARE_OF_STUDENTS_IN_VIEW, method="higher")))
    curves = [Curve.from_history(steps, minutes, FULL_MARK) for steps in histories]
    mean = np.mean([curve.easiness(_EFFORTS) for curve in curves], axis=0)
    found = next((m for v in same if v.assessment and (m := v.assessment.measurements)), None)
    evolved = [*found.attempts["neat"], *found.attempts["hyperneat"]] if found else []
    return Experience(
        len(curves),
        minutes,
        float(np.median(to_best)),
        Curve(tuple(_EFFORTS.tolist()), tuple(mean.tolist())),
        Curve.from_attempts(evolved) if evolved else None,
    )


def learner_curves(version: MazeVersion) -> dict[Learner, Curve]:
    if not (found := version.assessment and version.assessment.measurements):
        return {}
    return {learner: Curve.from_attempts(runs) for learner, runs in found.attempts.items()}


def heights(curve: Curve, which: str) -> list[float]:
    """Its "easiness" or its "difficulty", at even steps of effort."""
    values = curve.easiness(_EFFORTS) if which == "easiness" else curve.difficulty(_EFFORTS)
    return [round(value, 3) for value in values.tolist()]


def similar_mazes(pool: Pool, version: MazeVersion) -> list[Maze]:
    """Among those that already have a place."""
    surveys = {
        entry.maze: placed.assessment.survey
        for entry in pool.entries
        if entry.maze is not version.maze and (placed := entry.maze.published)
        if placed.assessment and placed.assessment.survey
    }
    survey = version.assessment and version.assessment.survey
    return most_alike(survey, surveys, _SIMILAR_MAZES) if survey else []
