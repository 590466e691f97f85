"""A simulated class, whose abilities and whose mazes' true difficulties are known.

It plays out a story, and shares no formula with the models that it tests. A maze is a few
obstacles, each of which takes a random time to get past. Students work in a weekly lab and at
home, submit now and then, pick difficulties by what they think of themselves, and leave, more often
when they are stuck. All times are minutes from the start of the course.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

DAY = 24 * 60
WEEK = 7 * DAY
_LAB_MINUTES = 110
_LAB_UNDER_WAY = 50
"""The simulation ends this far into the first group's lab."""
_STAGE_MINUTES = {0: 10, 1: 50, 2: 120, 3: 240, 4: 480}
"""What an average student needs for a maze of difficulty 3."""


@dataclass(frozen=True)
class Settings:
    """Spreads are standard deviations, of a logarithm where they multiply a time."""

    weeks: int = 5
    group_size: int = 27
    steepness: float = 4.3
    """How many times longer difficulty 5 takes than 1. Alicante's teachers' estimates give this."""
    ability_spread: float = 0.5
    form_spread: float = 0.3
    """Of a student's speed from one maze to the next."""
    minutes_between_submissions: float = 25
    habit_spread: float = 0.5
    """Some students submit every change, and some only what they have tried out."""
    clock_spread: float = 0.25
    """Of the working time that the site sees, against the true one."""
    slips: float = 0.08
    """The share of submissions that do not load."""
    self_selection: float = 0.8
    """How many levels higher a student picks, for each deviation of ability."""
    leaving: float = 0.008
    """The chance of leaving after a sitting. It grows with the hours spent stuck."""


@dataclass(frozen=True)
class Maze:
    stage: int
    rated: int
    """The difficulty that it is dealt at, or 0 for a tutorial."""
    true: float
    number: int = 0
    """Tells apart the mazes of one stage and rating."""


class Attempt(NamedTuple):
    at: float
    worked: float
    """Minutes on this maze so far, as the site measures them."""
    score: float
    """From 0 to 1."""
    solved: bool


@dataclass
class Episode:
    """One student on one maze."""

    slot: int
    maze: Maze
    dealt_at: float
    attempts: list[Attempt] = field(default_factory=list)


@dataclass
class Student:
    group: int
    ability: float
    """In deviations from the class's mean."""
    episodes: list[Episode] = field(default_factory=list)


def simulated_mazes(
    rng: Random, offers: Mapping[int, Sequence[int]], each: int = 1, wrong: float = 1 / 6
) -> list[Maze]:
    """`each` for every stage and difficulty on offer. A share are two levels off their rating."""
    places = [
        (s, rated, n) for s, levels in offers.items() for rated in levels for n in range(each)
    ]
    misrated = rng.sample(places, round(wrong * len(places)))
    mazes = []
    for stage, rated, number in places:
        level = rated
        if (stage, rated, number) in misrated:
            level = rng.choice([other for other in (rated - 2, rated + 2) if 1 <= other <= 5])
        mazes.append(Maze(stage, rated, level + rng.uniform(-0.25, 0.25), number))
    return mazes


def tutorials(count: int) -> list[Maze]:
    return [Maze(0, 0, 1 + number / 2, number) for number in range(count)]


def simulate(
    rng: Random, students: int, slots: Mapping[int, int], mazes: Sequence[Maze], settings: Settings
) -> list[Student]:
    """`slots` gives the number of mazes in each stage, in the ladder's order."""
    groups = math.ceil(students / settings.group_size)
    people = [Student(number % groups, rng.gauss(0, 1)) for number in range(students)]
    for student in people:
        _Life(rng, student, settings).climb(slots, mazes)
    return people


class _Gone(Exception):
    """The student has left, or the simulation has reached its end."""


class _Life:
    def __init__(self, rng: Random, student: Student, settings: Settings) -> None:
        self._rng, self._student, self._settings = rng, student, settings
        self._aim = 2.8 + settings.self_selection * student.ability + rng.gauss(0, 0.8)
        self._habit = settings.minutes_between_submissions * self._factor(settings.habit_spread)
        self._sittings = iter(sorted(self._timetable()))
        self._now = self._sitting_ends = self._worked = 0.0

    def climb(self, slots: Mapping[int, int], mazes: Sequence[Maze]) -> None:
        settings = self._settings
        try:
            self._next_sitting()
            for stage, count in slots.items():
                knack = self._student.ability + self._rng.gauss(0, 0.4)
                for slot in range(1, count + 1):
                    maze = self._pick([maze for maze in mazes if maze.stage == stage])
                    practice = 1.08**slot
                    speed = math.exp(settings.ability_spread * knack) * practice
                    self._play(slot, maze, speed * self._factor(settings.form_spread))
        except _Gone:
            return

    def _timetable(self) -> Iterator[tuple[float, float]]:
        """The start and the length of each sitting."""
        rng, group = self._rng, self._student.group
        keenness = self._factor(0.6) * math.exp(0.2 * self._student.ability)
        lab = WEEK - _LAB_UNDER_WAY - group % 5 * DAY - group // 5 % 4 * 120
        for week in range(self._settings.weeks):
            if rng.random() < 0.9 * keenness**0.3:
                yield week * WEEK + lab + rng.uniform(0, 10), _LAB_MINUTES
            for day in range(7):
                if rng.random() < 0.12 * keenness:
                    yield week * WEEK + (day + rng.random()) * DAY, 50 * self._factor(0.5)

    def _pick(self, mazes: list[Maze]) -> Maze:
        """Each difficulty once in a stage, while there are others. Tutorials come in order."""
        had = [episode.maze for episode in self._student.episodes if episode.maze in mazes]
        if not mazes[0].rated:
            return mazes[len(had) % len(mazes)]
        levels = {maze.rated for maze in mazes}
        wish = self._aim + self._rng.gauss(0, 0.7)
        choices = levels - {maze.rated for maze in had} or levels
        level = min(choices, key=lambda level: abs(level - wish))
        return self._rng.choice([maze for maze in mazes if maze.rated == level])

    def _play(self, slot: int, maze: Maze, speed: float) -> None:
        rng, self._worked = self._rng, 0.0
        episode = Episode(slot, maze, self._now)
        self._student.episodes.append(episode)
        count = 1 + round(maze.true)
        size = ((maze.true + 2) / 5) ** math.log(self._settings.steepness, 7 / 3)
        minutes = _STAGE_MINUTES[maze.stage] * size / speed
        clock = self._factor(self._settings.clock_spread)
        obstacles = [rng.gammavariate(1.5, minutes / count / 1.5) for _ in range(count)]
        dots = sorted(rng.uniform(0.05, 0.72) for _ in obstacles)

        def submit(after: float, score: float, solved: bool) -> None:
            self._work(after)
            while rng.random() < self._settings.slips:
                episode.attempts.append(Attempt(self._now, self._worked * clock, 0, False))
                self._work(rng.uniform(0.5, 2))
            episode.attempts.append(Attempt(self._now, self._worked * clock, score, solved))

        until_next = rng.expovariate(1 / self._habit)
        for left, eaten in zip(obstacles, dots, strict=True):
            while until_next < left:
                submit(until_next, eaten * rng.choice((1, 1, 1, 0.6)), solved=False)
                left, until_next = left - until_next, rng.expovariate(1 / self._habit)
            self._work(left)
            until_next -= left
        score = 1.0 if rng.random() < 0.55 else rng.uniform(0.8, 1)
        submit(0.5, score, solved=True)
        if score < 1 and rng.random() < 0.5:
            submit(rng.uniform(2, 15), 1.0, solved=True)

    def _work(self, minutes: float) -> None:
        self._worked += minutes
        while self._now + minutes > self._sitting_ends:
            minutes -= self._sitting_ends - self._now
            self._now = self._sitting_ends
            if self._rng.random() < self._settings.leaving * (1 + (self._worked - minutes) / 60):
                raise _Gone
            self._next_sitting()
        self._now += minutes

    def _next_sitting(self) -> None:
        end = self._settings.weeks * WEEK
        start, length = next(self._sittings, (end, 0))
        self._now = max(self._now, start)
        if self._now >= end:
            raise _Gone
        self._sitting_ends = min(self._now + length, end)

    def _factor(self, spread: float) -> float:
        return self._rng.lognormvariate(0, spread)
