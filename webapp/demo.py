"""A small course to look around in."""

import secrets

from sqlalchemy import select
from sqlalchemy.orm import Session

from plman.errors import InputError
from plman.mazes.catalogue import shipped_mazes
from webapp.accounts import enrol, new_user, set_password
from webapp.dealing import stock
from webapp.models import Course, LabGroup, Role, User

SLUG = "demo"
_PEOPLE = {
    "student": ("Demo student", Role.STUDENT, "Lab A"),
    "student2": ("Second demo student", Role.STUDENT, "Lab B"),
    "teacher": ("Demo teacher", Role.TEACHER, None),
}


def prepare_demo(db: Session) -> dict[str, str]:
    """Add what is missing, keep all work, and return a new password for each login."""
    course = db.scalar(select(Course).filter_by(slug=SLUG)) or _new_course(db)
    stock(db, course, shipped_mazes())
    passwords = {login: "-".join(secrets.token_hex(2) for _ in range(3)) for login in _PEOPLE}
    for login, password in passwords.items():
        set_password(db.scalars(select(User).filter_by(login=login)).one(), password)
    db.commit()
    return passwords


def _new_course(db: Session) -> Course:
    if db.scalar(select(User.id).limit(1)):
        raise InputError("That folder holds a real site. Give the demo another, with --data.")
    course = Course(slug=SLUG, name="Demo course")
    db.add(course)
    db.flush()
    for login, (name, role, group) in _PEOPLE.items():
        lab = LabGroup(course=course, name=group) if group else None
        enrol(db, course, new_user(login, name), role, lab)
    return course
