"""Reads stored results into the plain data that `grading.ladder` works on."""

from collections import defaultdict

from sqlalchemy import ColumnElement, select, update
from sqlalchemy.orm import Session, aliased, joinedload

from grading.ladder import Attempt, Progress, Work, progress
from webapp.models import (
    Assignment,
    Course,
    Grading,
    GradingState,
    Member,
    Role,
    Submission,
    utc_now,
)


def works_of(db: Session, member: Member) -> list[Work]:
    return _works(db, Assignment.member_id == member.id)[member.id]


def work_on(db: Session, assignment: Assignment) -> Work:
    return _works(db, Assignment.id == assignment.id)[assignment.member_id][0]


def progress_of(db: Session, member: Member) -> Progress:
    return progress(member.course.ladder, works_of(db, member), utc_now())


def progress_of_all(db: Session, course: Course, members: list[Member]) -> dict[int, Progress]:
    """By member id, from one query."""
    in_course = Assignment.member_id.in_(select(Member.id).filter_by(course_id=course.id))
    works, now = _works(db, in_course), utc_now()
    return {member.id: progress(course.ladder, works[member.id], now) for member in members}


def students_of(db: Session, course: Course) -> list[Member]:
    students = select(Member).filter_by(course=course, role=Role.STUDENT)
    return list(db.scalars(students.options(joinedload(Member.user), joinedload(Member.group))))


def take_turn(db: Session, member: Member) -> None:
    """Make this member's other requests wait until the commit, so that a check stays true."""
    db.execute(update(Member).filter_by(id=member.id).values(active_at=utc_now()))


def _works(db: Session, which: ColumnElement[bool]) -> defaultdict[int, list[Work]]:
    later = aliased(Grading)
    superseded = select(later.id).where(later.submission_id == Submission.id, later.id > Grading.id)
    rows = db.execute(
        select(Assignment.member_id, Assignment.stage, Assignment.slot, Assignment.difficulty)
        .add_columns(Submission.received_at, Grading.state, Grading.mark, Grading.clauses)
        .select_from(Assignment)
        .outerjoin(Submission)
        .outerjoin(Grading)
        .where(which, ~superseded.exists())
        .order_by(Assignment.id, Submission.id)
    )
    works: defaultdict[int, list[Work]] = defaultdict(list)
    for member_id, stage, slot, difficulty, received, state, mark, clauses in rows:
        own = works[member_id]
        if not own or (own[-1].stage, own[-1].slot) != (stage, slot):
            own.append(Work(stage, slot, difficulty, []))
        if received and state is not GradingState.FAILED:
            own[-1].attempts.append(Attempt(received, mark, clauses))
    return works
