"""Whose account a student's launch opens.

A launch never opens the account of an administrator or of staff, and never grants a staff role.
It opens a student's if it made that account, if the owner connected the two after logging in, or
if the platform vouches for the ID or email of a roster account that nobody has used yet.
"""

import secrets

from sqlalchemy import delete, func, or_, select
from sqlalchemy.orm import Session

from webapp import audit
from webapp.accounts import enrol, new_user, normal_login, token_hash
from webapp.languages import N_
from webapp.lti.claims import Launch
from webapp.lti.handshake import LaunchRefused
from webapp.models import (
    STUDENT_ROLES,
    LmsCourse,
    LmsIdentity,
    LmsSeat,
    Member,
    Role,
    User,
    Vouches,
)
from webapp.people.links import confirm_without_link

_NOT_ENROLLED = N_("You are not on this course's roster in PLMan. Please tell your teacher.")


def account_for(
    db: Session, linked: LmsCourse, launch: Launch, present: User | None
) -> User | None:
    """None if the student must first log in. `present` is whoever is logged in already."""
    if identity := _identity(db, linked, launch):
        user = identity.user
        holds = identity.session_hash == _session_hash(user)
        if holds and (user is present or not _has_powers(user)):
            return user
        return user if _is_vouched_for(linked, launch, user) and _is_unclaimed(user) else None
    alike = _look_alikes(db, linked, launch)
    if not alike:
        return _new_account(db, linked, launch)
    vouched = [user for user in alike if _is_vouched_for(linked, launch, user)]
    if len(vouched) != 1 or not _is_unclaimed(user := vouched[0]):
        return None
    is_only_here = [member.course_id for member in user.memberships] == [linked.course_id]
    is_tied = db.scalar(select(LmsIdentity.id).filter_by(user_id=user.id).limit(1))
    return user if is_only_here and not is_tied else None


def admit(db: Session, linked: LmsCourse, launch: Launch, user: User) -> None:
    """Ties the user to the launch's subject, and seats them in the course."""
    member = next((m for m in user.memberships if m.course_id == linked.course_id), None)
    if not member and linked.enrols:
        member = enrol(db, linked.course, user, Role.STUDENT)
        if normal_login(launch.student_id) == user.login:
            member.roster_id = launch.student_id
        audit.record(db, user, linked.course, N_("Joined from the LMS"), about=member)
    if member and member.unconfirmed and _proves_invited(linked, launch, member):
        confirm_without_link(db, member, launch.email or None)
    if not member or member not in user.places:
        raise LaunchRefused(_NOT_ENROLLED)
    if member.is_staff:
        return
    identity = _identity(db, linked, launch)
    if not identity or identity.user is not user:
        rivals = or_(LmsIdentity.subject == launch.subject, LmsIdentity.user_id == user.id)
        db.execute(delete(LmsIdentity).filter_by(platform_id=linked.platform_id).where(rivals))
        identity = LmsIdentity(platform_id=linked.platform_id, subject=launch.subject, user=user)
        message = N_("Connected to %(name)s's account in the LMS")
        audit.record(db, user, linked.course, message, about=member, name=launch.name)
    identity.session_hash = _session_hash(user)
    db.add(identity)
    if not db.scalar(select(LmsSeat.id).filter_by(lms_course_id=linked.id, member_id=member.id)):
        db.add(LmsSeat(lms_course_id=linked.id, member=member, identity=identity))


def _identity(db: Session, linked: LmsCourse, launch: Launch) -> LmsIdentity | None:
    of_platform = select(LmsIdentity).filter_by(platform_id=linked.platform_id)
    return db.scalar(of_platform.filter_by(subject=launch.subject))


def _look_alikes(db: Session, linked: LmsCourse, launch: Launch) -> list[User]:
    """Accounts that may be this student's. If there is one, a second would split their work."""
    enrolled = select(Member.user_id).filter_by(course_id=linked.course_id)
    same_id = enrolled.where(func.lower(Member.roster_id) == launch.student_id.lower())
    logins = [normal_login(each) for each in (launch.student_id, launch.email) if each]
    alike = User.login.in_(logins) | User.id.in_(same_id)
    if launch.email:
        alike |= User.id.in_(enrolled) & (func.lower(User.email) == launch.email)
    return list(db.scalars(select(User).where(alike)))


def _is_vouched_for(linked: LmsCourse, launch: Launch, user: User) -> bool:
    match linked.platform.vouches:
        case Vouches.STUDENT_ID:
            here = (m.student_id for m in user.memberships if m.course_id == linked.course_id)
            return normal_login(launch.student_id) in map(normal_login, here)
        case Vouches.EMAIL:
            return bool(launch.email) and (user.email or "").lower() == launch.email
    return False


def _proves_invited(linked: LmsCourse, launch: Launch, member: Member) -> bool:
    """By this course's roster: the account's own email is another teacher's word."""
    if member.role is not Role.STUDENT:
        return False
    if linked.platform.vouches is Vouches.EMAIL:
        return bool(launch.email) and member.invite_to == launch.email
    return _is_vouched_for(linked, launch, member.user)


def _is_unclaimed(user: User) -> bool:
    return user.password_hash is None and not _has_powers(user)


def _has_powers(user: User) -> bool:
    return user.is_admin or any(member.role not in STUDENT_ROLES for member in user.memberships)


def _new_account(db: Session, linked: LmsCourse, launch: Launch) -> User:
    """It takes the student's ID as its login only if nobody could have typed another's."""
    if not linked.enrols:
        raise LaunchRefused(_NOT_ENROLLED)
    vouched_id = linked.platform.vouches is Vouches.STUDENT_ID and launch.student_id
    user = new_user(vouched_id or f"lms-{secrets.token_hex(5)}", launch.name)
    user.email = launch.email or None
    db.add(user)
    db.flush()
    return user


def _session_hash(user: User) -> str:
    return token_hash(user.session_key)
