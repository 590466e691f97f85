"""Writes a simulated class into a course, in bulk."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from random import Random
from string import ascii_uppercase
from typing import Any, NamedTuple

from sqlalchemy import insert, select
from sqlalchemy.orm import Session

from grading.course import TUTORIALS, Ladder
from grading.rules import FULL_MARK
from plman.mazes.generator import GeneratedMaze, generate
from predictor import simulation
from predictor.simulation import Episode, Settings, Student
from webapp.accounts import new_user
from webapp.dealing import private_version
from webapp.models import (
    Assignment,
    Base,
    Course,
    Grading,
    GradingState,
    LabGroup,
    Member,
    Role,
    Submission,
    utc_now,
)
from webapp.sandboxes import Sandboxes
from webapp.simulated.programs import Handwriting, Marked, marked_versions

WHOLE_TERM = Settings(weeks=12)
"""Takes the class through every stage. 3,000 students make about 200,000 submissions."""

_STUDENTS_PER_COPIER = 40
_MAZES_AT_ONCE = 2
_ROWS_AT_ONCE = 5_000


@dataclass(frozen=True)
class _Played:
    """A maze, and all that can be handed in for it."""

    maze: GeneratedMaze
    seed: int
    programs: list[Marked]


class _Work(NamedTuple):
    member_id: int
    episode: Episode
    played: _Played
    version_id: int
    handwriting: Handwriting


def add_class(
    db: Session,
    sandboxes: Sandboxes,
    course: Course,
    students: int,
    settings: Settings = Settings(),  # noqa: B008
    *,
    seed: int = 1,
    report: Callable[[float], None] = lambda _share: None,
) -> list[Student]:
    """Add a class whose weeks end now, and return the truth about it. The caller commits.

    It follows the ladder's stages and difficulties, but not its exams, dates or limits.
    """
    rng, ladder = Random(seed), course.ladder
    people = simulated_students(rng, ladder, students, settings)
    mazes = list(dict.fromkeys(each.maze for student in people for each in student.episodes))
    played = {}
    with ThreadPoolExecutor(_MAZES_AT_ONCE) as pool:
        seeds = [rng.getrandbits(62) for _ in mazes]
        results = pool.map(partial(_play, sandboxes, ladder), mazes, seeds)
        for maze, result in zip(mazes, results, strict=True):
            played[maze] = result
            report(len(played) / (len(mazes) + 1))

    # Nothing is written until here, so that the site's other writers wait as little as possible.
    start = utc_now() - timedelta(weeks=settings.weeks)
    course.simulated = True
    versions = {
        maze: private_version(course, f"simulated-{number}", each.maze)
        for number, (maze, each) in enumerate(played.items())
    }
    db.add_all(versions.values())
    member_ids = _enrol(db, course, people, start)
    works = [
        _Work(member_id, episode, played[episode.maze], versions[episode.maze].id, handwriting)
        for member_id, student in zip(member_ids, people, strict=True)
        for handwriting in [Handwriting.random(rng)]
        for episode in student.episodes
    ]
    _copy(rng, works, -(-students // _STUDENTS_PER_COPIER))
    _store(db, ladder, sorted(works, key=lambda work: work.episode.dealt_at), start)
    return people


def simulated_students(
    rng: Random, ladder: Ladder, students: int, settings: Settings
) -> list[Student]:
    stages = [stage for stage in ladder.stages if not stage.exam]
    slots = {stage.number: stage.mazes for stage in stages}
    offers = {stage.number: sorted(stage.worth) for stage in stages if stage.number != TUTORIALS}
    mazes = simulation.simulated_mazes(rng, offers) + simulation.tutorials(5)
    return simulation.simulate(rng, students, slots, mazes, settings)


def _play(sandboxes: Sandboxes, ladder: Ladder, maze: simulation.Maze, seed: int) -> _Played:
    rules = ladder.stage(maze.stage).rules
    with sandboxes.borrow() as sandbox:
        made = generate(sandbox, maze.stage, maze.rated or maze.number + 1, seed)
        return _Played(made, seed, marked_versions(sandbox, made, rules, seed))


def _enrol(db: Session, course: Course, people: list[Student], start: datetime) -> list[int]:
    """They have no password and no email, so nobody can log in as one of them."""
    groups = {group.name: group for group in db.scalars(select(LabGroup).filter_by(course=course))}
    members = []
    for number, student in enumerate(people, start=1):
        lap, letter = divmod(student.group, len(ascii_uppercase))
        lab = f"Lab {ascii_uppercase[letter]}{lap + 1 if lap else ''}"
        groups[lab] = groups.get(lab) or LabGroup(course=course, name=lab)
        last = student.episodes[-1] if student.episodes else None
        active = last and max([last.dealt_at, *(attempt.at for attempt in last.attempts)])
        user = new_user(f"sim-{course.id}-{number:04}", f"Simulated Student {number:04}")
        user.simulated = True
        members.append(
            Member(
                course=course,
                user=user,
                role=Role.STUDENT,
                group=groups[lab],
                alias=f"Simulated {number}",
                joined_at=start,
                active_at=start + timedelta(minutes=active) if active else None,
            )
        )
    db.add_all(members)
    db.flush()
    return [member.id for member in members]


def _copy(rng: Random, works: list[_Work], copiers: int) -> None:
    """Make a few hand in an earlier solver's program, with its helper renamed."""
    solved = [
        index
        for index, work in enumerate(works)
        if work.episode.maze.rated and any(attempt.solved for attempt in work.episode.attempts)
    ]
    for index in rng.sample(solved, min(copiers, len(solved))):
        own = works[index].episode
        earlier = [
            works[other].handwriting
            for other in solved
            if works[other].episode.maze == own.maze
            and works[other].episode.attempts[-1].at < own.dealt_at
        ]
        if earlier:
            copied = replace(rng.choice(earlier), helper="my_own_test")
            works[index] = works[index]._replace(handwriting=copied)


def _store(db: Session, ladder: Ladder, works: list[_Work], start: datetime) -> None:
    assignments = [
        {
            "member_id": work.member_id,
            "stage": work.episode.maze.stage,
            "slot": work.episode.slot,
            "difficulty": work.episode.maze.rated,
            "version_id": work.version_id,
            "seed": work.played.seed,
            "dealt_at": start + timedelta(minutes=work.episode.dealt_at),
            "seconds_worked": 60 * max((each.worked for each in work.episode.attempts), default=0),
        }
        for work in works
    ]
    ids = _insert(db, Assignment, assignments)
    in_order = sorted(
        (attempt, index, number)
        for index, work in enumerate(works)
        for number, attempt in enumerate(work.episode.attempts, start=1)
    )
    for first in range(0, len(in_order), _ROWS_AT_ONCE):
        submissions, gradings = [], []
        for attempt, index, number in in_order[first : first + _ROWS_AT_ONCE]:
            work, received = works[index], start + timedelta(minutes=attempt.at)
            program = _nearest(ladder, work.played.programs, attempt)
            mark, clauses = program.grade.thousandths, work.played.maze.rules
            submissions.append(
                {
                    "assignment_id": ids[index],
                    "received_at": received,
                    "seconds_worked": attempt.worked * 60,
                    "rule": "do",
                    "source": work.handwriting.written(program.source, number),
                }
            )
            gradings.append(
                {
                    "state": GradingState.DONE,
                    "tries": 1,
                    "due_at": received,
                    "finished_at": received,
                    "version_id": work.version_id,
                    "mark": mark,
                    "clauses": clauses + work.handwriting.clauses if mark == FULL_MARK else None,
                    "grade": program.grade,
                }
            )
        for row, parent in zip(gradings, _insert(db, Submission, submissions), strict=True):
            row["submission_id"] = parent
        db.connection().execute(insert(Grading), gradings)


def _nearest(ladder: Ladder, programs: list[Marked], attempt: simulation.Attempt) -> Marked:
    """Only a solved maze may pass, since passing opens the next. Only a slip fails to load."""

    def distance(program: Marked) -> tuple[bool, bool, float]:
        mark = program.grade.thousandths
        return (
            ladder.passes(mark) != attempt.solved,
            bool(program.grade.runs) != bool(attempt.score),
            abs(mark - attempt.score * FULL_MARK),
        )

    return min(programs, key=distance)


def _insert(db: Session, table: type[Base], rows: list[dict[str, Any]]) -> Sequence[int]:
    statement = insert(table).returning(table.id, sort_by_parameter_order=True)
    return db.connection().scalars(statement, rows).all() if rows else []
