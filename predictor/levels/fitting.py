"""Fits a class's yardstick.

Strong students pick hard mazes, so a maze's plain average would hide its difficulty. Here each
student is compared only with themselves, across their mazes.
"""

from collections.abc import Sequence

import numpy as np

from predictor.levels.scores import Result, Yardstick, offset

FEWEST_STUDENTS = 8

_ROUNDS = 40
_USUAL_STEP = 0.33
_LEAST_STEP = 0.15
_CERTAINTY = 12.0
"""The weight of a straight line with the usual step, in mazes one level from the middle."""
_RATING_WEIGHT = 4
"""In students."""
_OUTLIER = 0.35


def fit_yardstick(students: Sequence[Sequence[Result]]) -> Yardstick | None:
    """None until enough students have passed a maze."""
    passers = [results for results in students if any(each.passed for each in results)]
    if len(passers) < FEWEST_STUDENTS:
        return None
    mazes = {each.maze: each for results in passers for each in results if each.passed}
    usual, counts = _usual_efforts(passers, list(mazes))
    trust = counts / (counts + _RATING_WEIGHT)
    curve = _curve(list(mazes.values()), usual, trust)
    by_rating = np.array([curve.at_rating(maze.stage, maze.rated) for maze in mazes.values()])
    blended = (trust * usual + (1 - trust) * by_rating).tolist()
    return Yardstick(curve.stages, curve.step, curve.bend, dict(zip(mazes, blended, strict=True)))


def _usual_efforts(
    students: list[Sequence[Result]], mazes: list[str]
) -> tuple[np.ndarray, np.ndarray]:
    """For each maze, an average student's effort, and how many results say so.

    Leaving out those who have not passed would make hard mazes look easy, so they count once they
    have worked longer than expected.
    """
    numbers = {name: number for number, name in enumerate(mazes)}
    rows = [
        (student, numbers[each.maze], each.effort, each.passed)
        for student, results in enumerate(students)
        for each in results
        if each.maze in numbers
    ]
    who, which, efforts, passed = map(np.array, zip(*rows, strict=True))
    counted, slowness = passed, np.zeros(len(students))
    for _ in range(_ROUNDS):
        counts = np.bincount(which, counted)
        usual = np.bincount(which, counted * (efforts - slowness[who])) / counts
        slowness = np.bincount(who, counted * (efforts - usual[which])) / np.bincount(who, counted)
        slowness -= slowness.mean()
        counted = passed | (efforts > usual[which] + slowness[who])
    return usual, counts


def _curve(mazes: list[Result], usual: np.ndarray, trust: np.ndarray) -> Yardstick:
    """Effort against rating, with one shape for all stages. Mazes far off it lose their say."""
    stages, stage_of = np.unique([maze.stage for maze in mazes], return_inverse=True)
    levels = np.array([offset(maze.stage, maze.rated) for maze in mazes])
    design = np.column_stack([np.eye(len(stages))[stage_of], levels, levels**2])
    prior = np.diag([0] * len(stages) + [_CERTAINTY, _CERTAINTY])
    unexplained = usual - _USUAL_STEP * levels
    terms = np.array([*(np.median(unexplained[stage_of == n]) for n in range(len(stages))), 0, 0])
    for _ in range(_ROUNDS):
        weighted = design.T * trust / (1 + ((unexplained - design @ terms) / _OUTLIER) ** 2) ** 2
        terms = np.linalg.solve(weighted @ design + prior, weighted @ unexplained)
    *bases, steeper, bend = terms.tolist()
    step = max(_USUAL_STEP + steeper, _LEAST_STEP)
    return Yardstick(dict(zip(stages.tolist(), bases, strict=True)), step, bend, {})
