"""Adds, changes and drops one person."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from webapp import audit
from webapp.accounts import normal_login
from webapp.languages import N_
from webapp.models import STUDENT_ROLES, Course, Member, Role, User
from webapp.objections import Objection
from webapp.people.enrolling import members_of, step_for, take_steps
from webapp.people.groups import groups_named, remove_unused_groups
from webapp.people.roster import Student
from webapp.people.stand_ins import dismiss_stand_in
from webapp.people.trust import manages
from webapp.standing import lock_course, touch

_ADDED = {
    Role.STUDENT: N_("Added a student"),
    Role.ASSISTANT: N_("Added an assistant"),
    Role.TEACHER: N_("Added a teacher"),
}
ROLES = tuple(_ADDED)
"""Those that a person can be given."""


def add_person(
    db: Session, actor: User, course: Course, person: Student, role: Role, groups: Sequence[str]
) -> Member:
    lock_course(db, course)
    account = db.scalar(select(User).filter_by(login=normal_login(person.id)))
    member = account and db.scalar(select(Member).filter_by(course=course, user=account))
    same_id = select(Member).filter_by(course=course, roster_id=person.id)
    if member := member or db.scalar(same_id.limit(1)):
        account = member.user
    if member and not member.role.has_left:
        raise Objection(N_("%(id)s is already in this course."), "login", id=person.id)
    step = step_for(actor, person, role, account, member)
    [member] = take_steps(db, actor, course, role, [step])
    _set_groups(db, member, groups)
    audit.record(db, actor, course, _ADDED[role], about=member)
    return member


def may_change_role(db: Session, actor: User, member: Member) -> bool:
    """Teachers cannot unseat each other, and one may leave only a course that has another."""
    if member.role is not Role.TEACHER:
        return True
    if member.user is not actor:
        return actor.is_admin
    teachers = select(Member.id).filter_by(course=member.course, role=Role.TEACHER)
    return bool(db.scalar(teachers.where(Member.id != member.id, ~Member.unconfirmed).limit(1)))


def roles_for(db: Session, actor: User, member: Member) -> list[Role]:
    """Staff have seen the secret runs, and so never become students of the same course."""
    if member.role in STUDENT_ROLES:
        return [Role.STUDENT]
    if member.user is actor or not may_change_role(db, actor, member):
        return [member.role]
    return [Role.ASSISTANT, Role.TEACHER]


def change_person(
    db: Session, actor: User, member: Member, person: Student, role: Role, groups: Sequence[str]
) -> None:
    lock_course(db, member.course)
    if role not in roles_for(db, actor, member):
        raise Objection(N_("You cannot give them that role."), "role")
    step = step_for(actor, person, role, member.user, member)
    take_steps(db, actor, member.course, role, [step])
    _set_groups(db, member, groups)
    message = N_("Set a person's details: %(name)s, %(email)s, %(role)s, groups %(groups)s")
    audit.record(
        db,
        actor,
        member.course,
        message,
        about=member,
        name=member.user.name,
        email=member.user.email or "-",
        role=role,
        groups=", ".join(groups) or "-",
    )


def correct_id(db: Session, actor: User, student: Member, new: str) -> None:
    """The login follows, unless another course knows the account or another account has it."""
    lock_course(db, student.course)
    old, login, account = student.student_id, normal_login(new), student.user
    if new == old:
        return
    others = (m for m in members_of(db, student.course, for_trust=False) if m is not student)
    if any(login in (other.user.login, normal_login(other.student_id)) for other in others):
        raise Objection(N_("%(id)s is already in this course."), "login", id=new)
    is_free = not db.scalar(select(User.id).filter_by(login=login))
    if is_free and manages(actor, account) and account.memberships == [student]:
        # Like an account that a teacher makes, it must not pass for that ID's owner elsewhere.
        account.login, account.sponsored = login, account.sponsored or not actor.is_admin
    student.roster_id = new
    touch(db, [student.id])
    message = N_("Corrected the ID from %(old)s to %(new)s")
    audit.record(db, actor, student.course, message, about=student, old=old, new=new)


def drop(db: Session, actor: User, member: Member) -> None:
    """Their work stays, and comes back with them."""
    if not may_change_role(db, actor, member):
        raise Objection(N_("Only an administrator can remove another teacher, and never the last."))
    if member.role.has_left:
        return
    dismiss_stand_in(db, member)
    member.role = Role.FORMER_STAFF if member.is_staff else Role.DROPPED
    touch(db, [member.id])
    audit.record(db, actor, member.course, N_("Dropped a person from the course"), about=member)


def _set_groups(db: Session, member: Member, names: Sequence[str]) -> None:
    groups = list(dict.fromkeys(groups_named(db, member.course, names).values()))
    if member.role is Role.STUDENT and len(groups) > 1:
        raise Objection(N_("A student is in one group."), "group")
    member.assists = groups if member.role is Role.ASSISTANT else []
    member.group = groups[0] if groups and member.role is Role.STUDENT else None
    touch(db, [member.id])
    remove_unused_groups(db, member.course)
