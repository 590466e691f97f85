"""Gives students dates of their own. `Stage.allowing` says what those do."""

import re
from collections.abc import Collection, Sequence

from msgspec import structs
from sqlalchemy import select, update
from sqlalchemy.orm import Session

from grading.course import Allowance, Stage
from webapp import audit
from webapp.languages import N_
from webapp.models import Assignment, Course, Member, User
from webapp.typed import dated


def named_in(text: str, students: Sequence[Member]) -> tuple[list[Member], list[str]]:
    """The students whose ids or emails are pasted there, and the words that name nobody."""
    known: dict[str, list[Member]] = {}
    for student in students:
        login = student.student_id.casefold()
        for key in {login, (student.user.email or login).casefold()}:
            known.setdefault(key, []).append(student)
    # A spreadsheet drops the zeros at the start of an id.
    unpadded: dict[str, list[Member]] = {}
    for student in students:
        unpadded.setdefault(student.student_id.casefold().lstrip("0"), []).append(student)
    found, unknown = [], []
    for word in dict.fromkeys(re.findall(r"[^\s,;\"<>\ufeff\u200b]+", text)):
        match known.get(word.casefold()) or unpadded.get(word.casefold()):
            case [student]:
                found.append(student)
            case _:
                unknown.append(word)
    return found, unknown


def have_begun(db: Session, students: Collection[Member], stage: Stage) -> list[Member]:
    dealt = set(db.scalars(select(Assignment.member_id).filter_by(stage=stage.number)))
    return [student for student in students if student.id in dealt]


def grant(
    db: Session, actor: User, students: Sequence[Member], stage: Stage, new: Allowance, reason: str
) -> None:
    """A student who already has a later date keeps it. Extra minutes add up."""
    course = students[0].course
    zone = course.settings.time_zone
    notes: list[tuple[str, object]] = [
        (N_("Extended stage %(stage)s until %(value)s"), dated(new.until, zone)),
        (N_("Gave %(value)s extra minutes in stage %(stage)s"), new.extra_minutes),
        (N_("Set the sitting of stage %(stage)s to %(value)s"), dated(new.sitting, zone)),
    ]
    for student in _locked(db, students):
        own = student.allowances or {}
        student.allowances = own | {stage.number: _joined(own.get(stage.number, Allowance()), new)}
        for message, value in notes:
            if value:
                details = {"stage": stage.number, "value": value}
                audit.record(db, actor, course, message, about=student, reason=reason, **details)


def withdraw(db: Session, actor: User, student: Member, stage: int, reason: str) -> None:
    _locked(db, [student])
    student.allowances = without(student, stage)
    message = N_("Withdrew the student's own dates for stage %(stage)s")
    audit.record(db, actor, student.course, message, about=student, reason=reason, stage=stage)


def forget(db: Session, course: Course, stage: int) -> None:
    """When an exam is removed, since the next one will take its number."""
    with_any = select(Member).filter_by(course=course).where(Member.allowances.is_not(None))
    for member in _locked(db, db.scalars(with_any).all()):
        member.allowances = without(member, stage)


def without(student: Member, stage: int) -> dict[int, Allowance]:
    return {number: each for number, each in (student.allowances or {}).items() if number != stage}


def _joined(old: Allowance, new: Allowance) -> Allowance:
    return structs.replace(
        old,
        until=max(filter(None, (old.until, new.until)), default=None),
        extra_minutes=old.extra_minutes + new.extra_minutes,
        sitting=new.sitting or old.sitting,
    )


def _locked(db: Session, students: Sequence[Member]) -> Sequence[Member]:
    """Read again in their turn, so that what another teacher has just granted is kept."""
    ids = [student.id for student in students]
    # Not `standing.touch`: their work is the same, and need not be read again.
    lock = update(Member).where(Member.id.in_(ids)).values(revision=Member.revision)
    db.execute(lock, execution_options={"synchronize_session": False})
    again = select(Member).where(Member.id.in_(ids)).execution_options(populate_existing=True)
    return db.scalars(again).all()
