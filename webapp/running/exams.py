"""Timed exams. A whole class starts in the same second, so its mazes are generated beforehand."""

from datetime import datetime, timedelta
from itertools import islice

from msgspec import structs
from sqlalchemy import select
from sqlalchemy.orm import Session

from grading.course import Stage, exam
from plman.stages import EXAM
from webapp import dealing
from webapp.authoring.pool import mazes_of
from webapp.jobs import Lane, Run, task
from webapp.models import Course, CourseSettings, Maze, Member, utc_now
from webapp.standing import students_of, touch

MAZES_AT_A_TIME = 10


def exams_of(course: Course) -> dict[int, Stage]:
    return {stage.number: stage for stage in course.ladder.stages if stage.exam}


def next_number(course: Course) -> int:
    return max(EXAM - 1, *(stage.number for stage in course.ladder.stages)) + 1


def planned(
    old: Stage | None, number: int, opens: datetime, minutes: int, like: int, worth: dict[int, int]
) -> Stage:
    """An exam that is changed keeps the marking that staff gave it."""
    closes = opens + timedelta(minutes=minutes)
    base = old or exam(opens, closes, like, *next(iter(worth.items())))
    return structs.replace(
        base, number=number, opens=opens, closes=closes, exam_of=like, worth=worth
    )


def with_exam(settings: CourseSettings, number: int, new: Stage | None) -> CourseSettings:
    stages = {stage.number: stage for stage in settings.ladder.stages} | {number: new}
    ladder = structs.replace(settings.ladder, stages=tuple(filter(None, stages.values())))
    return structs.replace(settings, ladder=ladder)


def mazes_on_offer(db: Session, course: Course) -> dict[str, Maze]:
    """By name: drafts, and those withdrawn. What is in the pool could be dealt beforehand."""
    return {maze.name: maze for maze in mazes_of(db, course) if not maze.in_pool}


def reserve(maze: Maze, stage: Stage) -> None:
    """Makes its newest version the one to deal, and keeps it out of the pool."""
    maze.stage, maze.difficulty = stage.maze_stage, next(iter(stage.worth))
    maze.in_pool, maze.curated, maze.versions[-1].is_draft = False, True, False


def unprepared(db: Session, students: list[Member], stage: Stage) -> list[tuple[Member, int, int]]:
    """Each student, slot and difficulty that can still be dealt and has no maze yet."""
    if not students or stage.maze:
        return []
    made = set(db.scalars(select(Maze.name).filter_by(course_id=students[0].course_id)))
    now = utc_now()
    return [
        (student, slot, difficulty)
        for student in students
        if not stage.allowing((student.allowances or {}).get(stage.number)).is_late(now)
        for slot in range(1, stage.mazes + 1)
        for difficulty in stage.worth
        if dealing.private_name(student, stage, slot, difficulty) not in made
    ]


@task("prepare exam", Lane.SLOW)
def prepare_exam(run: Run, course: int, number: int) -> None:
    """Makes a few mazes, and goes to the back of the queue for the rest."""
    with run.installation.session() as db:
        own = db.get_one(Course, course)
        if not (stage := exams_of(own).get(number)) or not stage.maze_stage:
            return
        students = students_of(db, own)
        missing = unprepared(db, students, stage)
        run.report(max(0.0, 1 - len(missing) / max(1, len(students))))
        for student, slot, difficulty in islice(missing, MAZES_AT_A_TIME):
            if made := dealing.private_maze(db, run.sandboxes, student, stage, slot, difficulty):
                touch(db, [student.id])
                dealing.stored(db, made)
                db.commit()
        if len(missing) > MAZES_AT_A_TIME:
            prepare_exam.start(db, course, course=course, number=number)
            db.commit()


@task("look for unprepared exams", Lane.QUICK, every=timedelta(minutes=5))
def look_for_exams(run: Run) -> None:
    """For students who enrol later, and exams that are set from the command line."""
    with run.installation.session.begin() as db:
        due = [
            (course.id, number)
            for course in db.scalars(select(Course)).all()
            for number, stage in exams_of(course).items()
            if not stage.is_late(utc_now()) and unprepared(db, students_of(db, course), stage)
        ]
        for course_id, number in due:
            prepare_exam.start(db, course_id, course=course_id, number=number)
