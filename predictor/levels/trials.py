"""Holds the models against simulated classes, whose truth is known."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from random import Random
from statistics import fmean
from typing import NamedTuple

from predictor.levels.ability import Units, level_of
from predictor.levels.fitting import fit_yardstick
from predictor.levels.kohonen import generated_histories
from predictor.levels.rerating import votes_by_maze, weigh
from predictor.levels.scores import HISTORY, Result
from predictor.simulation import (
    WEEK,
    Maze,
    Settings,
    Student,
    simulate,
    simulated_mazes,
    tutorials,
)

SLOTS = {0: 5, 1: 3, 2: 3, 3: 2, 4: 1}
OFFERS = {1: range(1, 6), 2: range(1, 6), 3: range(1, 6), 4: range(2, 5)}
STUDENTS_ALLOWED = 30

_LOOKS_PER_WEEK = 2


class Trial(NamedTuple):
    settings: Settings = Settings(weeks=12)
    students: int = 400
    each: int = 5
    """Mazes at each stage and difficulty."""
    wrong: float = 1 / 6
    start_error: float = 0.0
    """The spread of the predicted level around the rating."""

    def play(self, rng: Random) -> tuple[list[Maze], list[Student]]:
        mazes = simulated_mazes(rng, OFFERS, self.each, self.wrong)
        return mazes, simulate(rng, self.students, SLOTS, mazes + tutorials(5), self.settings)


def results_at(student: Student, now: float) -> Iterator[Result]:
    """What the site would know by then."""
    for episode in student.episodes:
        seen, maze = [attempt for attempt in episode.attempts if attempt.at <= now], episode.maze
        count = next((n for n, attempt in enumerate(seen, start=1) if attempt.solved), len(seen))
        if count:
            _, minutes, score, solved = seen[count - 1]
            yield Result(repr(maze), maze.stage, maze.rated, count, minutes, score, solved)


def rerating_tally(trial: Trial, seed: int) -> Counter[str]:
    """Looks twice a week, with only what is known by then, at mazes that reach 30 students.

    A wrong maze is `caught` if it is flagged the right way at its 30th student. A right one is
    `accused` if it is flagged at any look up to then.
    """
    rng = Random(seed)
    mazes, students = trial.play(rng)
    starts = {maze: maze.rated + rng.gauss(0, trial.start_error) for maze in mazes}
    tally: Counter[str] = Counter()
    watched, accused = list(mazes), set()
    for look in range(1, _LOOKS_PER_WEEK * trial.settings.weeks + 1):
        known = [list(results_at(each, look * WEEK / _LOOKS_PER_WEEK)) for each in students]
        yardstick = fit_yardstick(known)
        votes = votes_by_maze(yardstick, known) if yardstick else {}
        for maze in list(watched):
            cast = votes.get(repr(maze), [])[:STUDENTS_ALLOWED]
            suggested = weigh(starts[maze], cast).suggestion(maze.rated)
            if suggested:
                accused.add(maze)
            if len(cast) < STUDENTS_ALLOWED:
                continue
            watched.remove(maze)
            if error := round(maze.true) - maze.rated:
                caught = bool(suggested and (suggested - maze.rated) * error > 0)
                tally.update(wrong=1, caught=caught, exact=suggested == round(maze.true))
            else:
                tally.update(right=1, accused=maze in accused)
    for maze in mazes:
        cast = votes.get(repr(maze), [])
        if round(maze.true) == maze.rated and len(cast) >= STUDENTS_ALLOWED:
            tally.update(accused_at_end=bool(weigh(starts[maze], cast).suggestion(maze.rated)))
    return tally


class MapCheck(NamedTuple):
    levels_used: int
    in_order: bool
    """Whether the mean score of each level's students is above the last level's."""
    lowest: float
    highest: float


def check_map(units: Units, low: float, high: float, seed: int) -> MapCheck:
    """On a thousand new histories in that range."""
    by_level: dict[int, list[float]] = {}
    for history in generated_histories(low, high, 1000, seed):
        by_level.setdefault(level_of(units, history), []).append(fmean(history))
    means = [fmean(by_level[level]) for level in sorted(by_level)]
    return MapCheck(len(means), all(a < b for a, b in pairwise(means)), means[0], means[-1])


def odd_score_shift(units: Units, histories: list[list[float]], gap: float) -> float:
    """The mean number of levels that a student moves when one score is off by `gap`."""
    shifts = []
    for number, history in enumerate(histories):
        odd, place = list(history), number % HISTORY
        odd[place] += gap if odd[place] < 50 else -gap
        shifts.append(abs(level_of(units, odd) - level_of(units, history)))
    return fmean(shifts)
