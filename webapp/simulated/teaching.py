"""What the teacher of a simulated class has done so far, so that those pages are not empty."""

from datetime import timedelta

from msgspec import structs
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from grading.course import TUTORIALS, Allowance
from grading.rules import FULL_MARK
from webapp.authoring.pool import mazes_of
from webapp.authoring.predicting import predict
from webapp.models import Assignment, Course, Maze, MazeVersion, Member, User, utc_now
from webapp.models.mazes import PRIVATE
from webapp.running import changes, exams, extensions, interventions, regrades
from webapp.standing import students_of

_EXAM_LIKE, _EXAM_DIFFICULTY, _EXAM_POINTS = 3, 2, 2000


def teach(db: Session, course: Course, teacher: User) -> None:
    """The caller commits."""
    published = _publish_the_most_played(db, course)
    simulated = [student for student in students_of(db, course) if student.user.simulated]
    _set_an_exam(db, course, teacher, simulated[:3])
    if work := db.scalar(select(Assignment).filter_by(member=simulated[0]).limit(1)):
        interventions.override(db, teacher, work, FULL_MARK, "Simulated: shown in the lab")
    if published:
        regrades.start(db, course, None, published[-1], moves=False)
        # It takes a while, so the forecast and the levels go first.
        later = utc_now() + timedelta(minutes=1)
        predict.start(db, course.id, later, version_id=published[0].versions[-1].id)


def _publish_the_most_played(db: Session, course: Course) -> list[Maze]:
    """One in each stage. The class's other mazes stay private, and so have no page."""
    played = (
        select(Maze)
        .filter_by(course_id=course.id)
        .where(Maze.name.startswith(f"{PRIVATE}simulated-"), Maze.stage != TUTORIALS)
        .join(MazeVersion)
        .join(Assignment)
        .group_by(Maze.id)
        .order_by(Maze.stage, func.count())
    )
    chosen = list({maze.stage: maze for maze in db.scalars(played)}.values())
    for maze in chosen:
        maze.name, maze.kind = maze.name.removeprefix(PRIVATE), None
        maze.in_pool = maze.curated = True
    return chosen


def _set_an_exam(db: Session, course: Course, teacher: User, given_time: list[Member]) -> None:
    """In two weeks, on a shipped maze that the course does not deal."""
    spare = (m for m in mazes_of(db, course) if m.stage == _EXAM_LIKE and not m.curated)
    if not (maze := next(spare, None)):
        return
    opens = utc_now().replace(hour=9, minute=0, second=0, microsecond=0) + timedelta(weeks=2)
    worth = {_EXAM_DIFFICULTY: _EXAM_POINTS}
    exam = exams.planned(None, exams.next_number(course), opens, 90, _EXAM_LIKE, worth)
    exam = structs.replace(exam, maze=maze.name)
    exams.reserve(maze, exam)
    changes.save(db, teacher, course, exams.with_exam(course.settings, exam.number, exam))
    extra = Allowance(extra_minutes=30)
    extensions.grant(db, teacher, given_time, exam, extra, "Simulated: needs more time")
