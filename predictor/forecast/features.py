"""Describes each student by comparison with their own class.

Tasks, deadlines and marking change from year to year, so no feature depends on a task's name, a
date or the scale of a score. A task is as due as the class has done it.
"""

import numpy as np
from scipy.special import ndtri
from scipy.stats import rankdata

from predictor.forecast.cohort import Cohort, Floats, Indices
from predictor.forecast.results import Topic

_DUE_WHEN_DONE_BY = 0.6
"""Of the students who have done anything."""
_DOUBT = 0.7
"""Draws a mean towards the class's, as this many average tasks would."""
_MISSING_FADES, _MARKS_FADE = 0.3, 0.7
"""What is left of a task's weight for each later one that is due."""


BRANCHES = {
    "activity": (Topic.MISSING, Topic.AHEAD, Topic.LATE, Topic.IDLE, Topic.TRIES, Topic.PROGRESS),
    "results": (Topic.MARKS,),
    "questionnaire": (Topic.ANSWERS,),
}
QUESTIONS = 4

Features = dict[Topic, Floats]
"""A row for each student. A larger first column means more of the topic."""


def features_of(cohort: Cohort) -> Features:
    work = _Work(cohort)
    due, later = work.due, work.later
    score = work.standing(work.best)
    # A task on which most get the same score says little about any of them.
    telling = work.task_mean(1 - work.ties(work.best))[work.task] ** 4
    gap = work.best - work.task_mean(work.best)[work.task]
    gap /= np.sqrt(work.task_mean(gap**2))[work.task] + 1e-9
    marks = work.mean(score, telling)
    tries = np.log(work.tries)
    columns = {
        Topic.MISSING: [
            work.missing(due),
            work.missing(due * _MISSING_FADES**later),
            (work.total(work.tries) == 0) * min(1, due.sum()),
        ],
        Topic.AHEAD: [np.log1p(work.total((1 - due[work.task]) ** 2))],
        Topic.LATE: [work.mean(work.standing(work.first_day))],
        Topic.IDLE: [_standing(-work.last_day)],
        Topic.TRIES: [work.mean(tries - work.task_mean(tries)[work.task])],
        Topic.PROGRESS: [work.mean(score - work.standing(work.first_score))],
        Topic.MARKS: [
            marks,
            np.maximum(marks, 0) ** 2,
            work.mean(score, telling * _MARKS_FADE ** later[work.task]),
            work.mean(np.clip(gap, -4, 2), telling),
        ],
    }
    features = {topic: np.column_stack(each) for topic, each in columns.items()}
    # A class that lacks more work than another may be weaker, or only nearer to a deadline.
    blamed_on_dates = 0.5 * work.size / (work.size + 20)
    features = {topic: x - blamed_on_dates * x.mean(axis=0) for topic, x in features.items()}
    return features | {Topic.ANSWERS: _answers(cohort)}


def first_days(cohort: Cohort) -> Floats:
    """When each student first tried each task, earliest first."""
    return np.sort(_Work(cohort).first_day)


class _Work:
    """An entry for each task that a student has tried. Nothing grows as students times tasks."""

    def __init__(self, cohort: Cohort) -> None:
        rows = cohort.scores
        rows = rows[np.lexsort([rows[name] for name in ("score", "day", "student", "task")])]
        self.size = len(cohort.students)
        _, first, entry, self.tries = np.unique_all(rows["task"] * self.size + rows["student"])
        self.student: Indices = rows["student"][first]
        _, self._starts, self.task, self._takers = np.unique_all(rows["task"][first])
        self.first_day: Floats = rows["day"][first]
        self.first_score: Floats = rows["score"][first]
        self.best = _largest(entry, rows["score"], len(first))
        self.last_day = _largest(rows["student"], rows["day"], self.size)

        active = max(len(np.unique(self.student)), self.size / 2)
        self.due: Floats = np.minimum(1, self._takers / active / _DUE_WHEN_DONE_BY) ** 1.5
        by_day = self.first_day[np.lexsort((self.first_day, self.task))]
        newest_first = np.argsort(-by_day[self._starts + self._takers // 2], kind="stable")
        self.later = np.zeros(len(self.due))
        self.later[newest_first] = np.cumsum(self.due[newest_first]) - self.due[newest_first]

    def total(self, values: Floats | Indices) -> Floats:
        return np.bincount(self.student, values, self.size).astype(float)

    def mean(self, values: Floats, weights: Floats | None = None) -> Floats:
        weights = np.ones(len(values)) if weights is None else weights
        return self.total(values * weights) / (self.total(weights) + _DOUBT)

    def missing(self, task_weights: Floats) -> Floats:
        everything = float(task_weights.sum())
        return (everything - self.total(task_weights[self.task])) / max(everything, 1)

    def task_mean(self, values: Floats) -> Floats:
        return np.bincount(self.task, values) / self._takers

    def standing(self, values: Floats) -> Floats:
        """The rank among those who tried the task, as a normal deviate."""
        return _deviate(self._ranks(values, "average"), self._takers[self.task])

    def ties(self, values: Floats) -> Floats:
        """The share of those who tried the task that have the same value."""
        same = self._ranks(values, "max") - self._ranks(values, "min") + 1
        return same / self._takers[self.task]

    def _ranks(self, values: Floats, method: str) -> Floats:
        within = self.task * len(values) + np.unique_inverse(values).inverse_indices
        return np.asarray(rankdata(within, method) - self._starts[self.task], float)


def _largest(group: Indices, values: Floats, groups: int) -> Floats:
    largest = np.full(groups, -np.inf)
    np.maximum.at(largest, group, values)
    return largest


def _standing(values: Floats) -> Floats:
    return _deviate(rankdata(values), len(values))


def _deviate(ranks: Floats, among: int | Indices) -> Floats:
    return np.asarray(ndtri((ranks - 0.5) / among))


def _answers(cohort: Cohort) -> Floats:
    latest = {a.student: a.choices for a in sorted(cohort.answers, key=lambda each: each.day)}
    return np.array([latest.get(name) or (0,) * QUESTIONS for name in cohort.students], float)
