"""Keeps a teacher from gaining an account that reaches beyond their own courses.

A teacher who types a student's email, or hands out their link, could log in as that student. So:

- A teacher may do that only while the account is just a student of theirs (`manages`). A link is
  checked again when it is used.
- Such a `sponsored` account enters another teacher's course only by that course's invitation
  together with its password (`needs_confirming`). Neither teacher has both.
"""

from sqlalchemy import select
from sqlalchemy.orm import Session

from webapp.collation import plain_words
from webapp.models import STUDENT_ROLES, Course, Member, Role, User


def courses_taught(user: User) -> set[int]:
    return {member.course_id for member in user.places if member.role is Role.TEACHER}


def manages(actor: User, account: User) -> bool:
    """Whether the actor may change the account's details, and make a link to set its password."""
    if account.simulated:
        return False
    if actor.is_admin:
        return True
    held = [member for member in account.memberships if not member.unconfirmed]
    if account.is_admin or not held or {m.course_id for m in held} - courses_taught(actor):
        return False
    only_studies = all(member.role in STUDENT_ROLES for member in held)
    # Staff whom a teacher has added still need their first link.
    is_new = account.password_hash is None and not any(member.active_at for member in held)
    return only_studies or (account.sponsored and is_new)


def foreign_courses(db: Session, course: Course) -> set[int]:
    """Those that have, or may have had, a teacher who does not teach this one."""
    here = select(Member.user_id).filter_by(course=course, role=Role.TEACHER, unconfirmed=False)
    others = (
        select(Member.course_id)
        .where(Member.role.in_([Role.TEACHER, Role.FORMER_STAFF]), Member.user_id.not_in(here))
        .where(~Member.user.has(is_admin=True))
    )
    return set(db.scalars(others))


def needs_confirming(account: User, foreign: set[int]) -> bool:
    held = account.memberships
    return account.sponsored and any(m.unconfirmed or m.course_id in foreign for m in held)


def is_same_person(account: User, name: str, email: str | None) -> bool:
    """Two courses may number their students alike, so an equal ID is not enough."""
    known, given = set(plain_words(account.name)), set(plain_words(name))
    same_name = known == given or (len(known & given) > 1 and (known < given or given < known))
    return same_name or (email is not None and email == account.email)
