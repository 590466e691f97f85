"""Reads stored results into the plain data that `grading.ladder` works on."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from functools import cache, lru_cache
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, select, update
from sqlalchemy.orm import Session, aliased, joinedload

from grading.course import Ladder
from grading.ladder import Attempt, Progress, Work, next_change, progress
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

_COURSES_REMEMBERED = 32
_IS_CURRENT = Assignment.replaced_at.is_(None)


class _Known(NamedTuple):
    revision: int
    ladder: Ladder
    until: datetime | None
    works: list[Work]
    progress: Progress

    def holds_for(self, member: Member, now: datetime) -> bool:
        in_time = self.until is None or now < self.until
        return in_time and (self.revision, self.ladder) == (member.revision, member.ladder)


@lru_cache(_COURSES_REMEMBERED)
def _known(_database: object, _course_seed: int) -> dict[int, _Known]:
    return {}


def works_of(db: Session, member: Member) -> list[Work]:
    return _works(db, Assignment.member_id == member.id, _IS_CURRENT)[member.id]


def work_on(db: Session, assignment: Assignment) -> Work:
    return _works(db, Assignment.id == assignment.id)[assignment.member_id][0]


def progress_of(db: Session, member: Member) -> Progress:
    return progress(member.ladder, works_of(db, member), utc_now())


def progress_of_all(db: Session, course: Course, members: list[Member]) -> dict[int, Progress]:
    """By member id. Only those whose revision has moved are read again, in one query."""
    known, now = _known(db.get_bind(), course.seed), utc_now()
    found = {member.id: known.get(member.id) for member in members}
    stale = [m for m in members if not ((each := found[m.id]) and each.holds_for(m, now))]
    # A deadline that passes, or a change of the rules, needs nothing to be read again.
    works = {
        m.id: each.works for m in stale if (each := found[m.id]) and each.revision == m.revision
    }
    if unread := [member.id for member in stale if member.id not in works]:
        works |= _works(db, Assignment.member_id.in_(unread), _IS_CURRENT)
    for member in stale:
        ladder, own = member.ladder, works.get(member.id, [])
        found[member.id] = known[member.id] = _Known(
            member.revision, ladder, next_change(ladder, now), own, progress(ladder, own, now)
        )
    return {member_id: each.progress for member_id, each in found.items() if each}


def students_of(db: Session, course: Course) -> list[Member]:
    students = select(Member).filter_by(course=course, role=Role.STUDENT)
    return list(db.scalars(students.options(joinedload(Member.user), joinedload(Member.group))))


def students_seen_by(db: Session, viewer: Member) -> list[Member]:
    return [student for student in students_of(db, viewer.course) if viewer.may_see(student)]


def touch(db: Session, member_ids: Collection[int] | Select[int]) -> None:
    """Call it in each transaction that changes members' mazes, submissions or marks."""
    db.execute(update(Member).where(Member.id.in_(member_ids)).values(revision=Member.revision + 1))


def take_turn(db: Session, member: Member) -> None:
    """Make this member's other requests wait until the commit, so that a check stays true."""
    db.execute(update(Member).filter_by(id=member.id).values(active_at=utc_now()))


def lock_course(db: Session, course: Course) -> None:
    """Make other changes to the course wait until the commit, and read it again."""
    db.execute(update(Course).filter_by(id=course.id).values(slug=Course.slug))
    db.refresh(course)


@cache
def _attempts() -> Select[*tuple[Any, ...]]:
    """Built once, since building it takes longer than running it for one student."""
    later = aliased(Grading)
    superseded = select(later.id).where(later.submission_id == Submission.id, later.id > Grading.id)
    return (
        select(Assignment.member_id, Assignment.stage, Assignment.slot, Assignment.difficulty)
        .add_columns(Assignment.id, Assignment.override)
        .add_columns(Submission.received_at, Grading.state, Grading.mark, Grading.clauses)
        .select_from(Assignment)
        .outerjoin(Submission)
        .outerjoin(Grading)
        .where(~superseded.exists())
        .order_by(Assignment.id, Submission.id)
    )


def _works(db: Session, *which: ColumnElement[bool]) -> defaultdict[int, list[Work]]:
    rows = db.execute(_attempts().where(*which))
    works: defaultdict[int, list[Work]] = defaultdict(list)
    for member_id, stage, slot, difficulty, id, override, received, state, mark, clauses in rows:
        own = works[member_id]
        if not own or own[-1].id != id:
            own.append(Work(stage, slot, difficulty, [], id, override))
        if received and state is not GradingState.FAILED:
            own[-1].attempts.append(Attempt(received, mark, clauses))
    return works
