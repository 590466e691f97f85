"""Users, their secrets, and their places in courses."""

import hashlib
import secrets
from collections.abc import Callable
from functools import cache

from sqlalchemy import select
from sqlalchemy.orm import Session
from werkzeug.security import check_password_hash, generate_password_hash

from webapp.models import Course, LabGroup, Member, Role, User

_LOGICIANS = (
    *("Aristotle", "Boole", "Church", "Colmerauer", "Curry", "Frege", "Gentzen", "Gödel"),
    *("Herbrand", "Hopper", "Horn", "Hypatia", "Kleene", "Ladd", "Leibniz", "Llull"),
    *("Lovelace", "Noether", "Peano", "Péter", "Robinson", "Skolem", "Tarski", "Turing"),
)


def new_user(login: str, name: str) -> User:
    return User(login=normal_login(login), name=name, session_key=secrets.token_urlsafe())


def normal_login(typed: str) -> str:
    return typed.replace("\0", "").strip().casefold()  # PostgreSQL refuses a NUL


def new_alias(is_taken: Callable[[str], bool]) -> str:
    while True:
        alias = f"{secrets.choice(_LOGICIANS)} {100 + secrets.randbelow(9900)}"
        if not is_taken(alias):
            return alias


def enrol(
    db: Session, course: Course, user: User, role: Role, group: LabGroup | None = None
) -> Member:
    aliases = select(Member.id).filter_by(course_id=course.id)
    alias = new_alias(lambda alias: bool(db.scalar(aliases.filter_by(alias=alias))))
    member = Member(course=course, user=user, role=role, alias=alias)
    if role is Role.ASSISTANT:
        member.assists = [group] if group else []
    else:
        member.group = group
    db.add(member)
    db.flush()
    return member


def set_password(user: User, password: str) -> None:
    user.password_hash = generate_password_hash(password)
    user.session_key = secrets.token_urlsafe()


def user_with_password(db: Session, login: str, password: str) -> User | None:
    user = db.scalar(select(User).filter_by(login=normal_login(login)))
    # An unknown login takes as long as a wrong password.
    matches = check_password_hash((user and user.password_hash) or _nobodys_hash(), password)
    return user if matches else None


def issue_token(user: User) -> str:
    """A personal token, which replaces the last. Only its hash is kept."""
    token = f"plman_{secrets.token_hex(20)}"
    user.token_hash = token_hash(token)
    return token


def user_with_token(db: Session, token: str) -> User | None:
    return db.scalar(select(User).filter_by(token_hash=token_hash(token)))


def token_hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


@cache
def _nobodys_hash() -> str:
    return generate_password_hash(secrets.token_urlsafe())
