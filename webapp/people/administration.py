"""What only an administrator does to an account."""

import secrets

from sqlalchemy import select
from sqlalchemy.orm import Session

from webapp import audit
from webapp.accounts import enrol, new_user, normal_login
from webapp.languages import N_
from webapp.models import STUDENT_ROLES, Course, Member, Role, User
from webapp.objections import Objection
from webapp.people.links import end_links


def new_administrator(
    db: Session, actor: User | None, login: str, name: str, email: str | None
) -> User:
    if db.scalar(select(User.id).filter_by(login=normal_login(login))):
        raise Objection(N_("There is already an account with that login."), "login")
    account = new_user(login, name)
    account.email, account.is_admin = email, True
    db.add(account)
    db.flush()
    record(db, actor, account, N_("Made %(login)s an administrator"))
    return account


def change_account(
    db: Session, actor: User, account: User, name: str, email: str | None, is_admin: bool
) -> None:
    if (name, email) != (account.name, account.email):
        end_links(db, [account.id])
        account.name, account.email = name, email
        record(db, actor, account, N_("Changed the name or email of %(login)s"))
    if is_admin and not account.is_admin:
        if account.sponsored:
            _shut(db, account)
        record(db, actor, account, N_("Made %(login)s an administrator"))
    elif account.is_admin and not is_admin:
        if account is actor:
            raise Objection(N_("Only another administrator can take that role from you."), "admin")
        record(db, actor, account, N_("Ended %(login)s's role as an administrator"))
    account.is_admin = is_admin


def teach(db: Session, actor: User, course: Course) -> None:
    """An administrator sees inside a course only by joining it, which its teachers can see."""
    member = db.scalar(select(Member).filter_by(course=course, user=actor))
    if member and member.role in STUDENT_ROLES:
        message = N_("%(id)s cannot be both staff and a student of this course.")
        raise Objection(message, id=actor.login)
    member = member or enrol(db, course, actor, Role.TEACHER)
    member.role, member.unconfirmed, member.assists = Role.TEACHER, False, []
    audit.record(db, actor, course, N_("Added a teacher"), about=member)


def record(db: Session, actor: User | None, account: User, message: str) -> None:
    """Tied to a membership where there is one, so that erasing a student finds it."""
    about = account.memberships[0] if account.memberships else None
    audit.record(db, actor, None, message, about=about, login=account.login)


def _shut(db: Session, account: User) -> None:
    """Ends every way in that a teacher could have. Its owner then needs a new link."""
    account.password_hash = account.token_hash = account.email = None
    account.session_key, account.sponsored = secrets.token_urlsafe(), False
    end_links(db, [account.id])
