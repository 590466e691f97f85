"""A small course to look around in."""

import secrets

from sqlalchemy import select
from sqlalchemy.orm import Session

from plman.errors import InputError
from plman.mazes.catalogue import shipped_mazes
from predictor.simulation import Settings
from webapp.accounts import enrol, new_user, set_password
from webapp.copying.search import find_similar
from webapp.jobs import Lane, Run, task
from webapp.learners.levels.learning import learn_levels
from webapp.models import Course, LabGroup, Role, User
from webapp.models.courses import DEMO_SLUG
from webapp.simulated.loading import add_class
from webapp.simulated.teaching import teach
from webapp.stocking import stock

_PEOPLE = {
    "student": ("Demo student", Role.STUDENT, "Lab A"),
    "student2": ("Second demo student", Role.STUDENT, "Lab B"),
    "teacher": ("Demo teacher", Role.TEACHER, None),
}


@task("simulate", Lane.SLOW)
def simulate_class(run: Run, students: int) -> None:
    from webapp.simulated.past_cohort import add_past_cohort

    with run.installation.session() as db:
        course = db.scalars(select(Course).filter_by(slug=DEMO_SLUG)).one()
        if not course.simulated:
            add_class(db, run.sandboxes, course, students, report=run.report)
            for study in (learn_levels, find_similar):
                study.start(db, course.id, course=course.id)
            add_past_cohort(db, course, Settings.weeks)
            teach(db, course, db.scalars(select(User).filter_by(login="teacher")).one())
            db.commit()


def prepare_demo(db: Session, students: int = 0, *, is_local: bool = False) -> dict[str, str]:
    """Add what is missing, keep all work, and return a new password for each login.

    An administrator can point the site at folders and addresses. So unless only this machine can
    reach the demo, theirs is changed like the rest and told to nobody.
    """
    course = db.scalar(select(Course).filter_by(slug=DEMO_SLUG)) or _new_course(db)
    stock(db, course, shipped_mazes())
    if students and not course.simulated:
        simulate_class.start(db, course.id, students=students)
    logins = (*_PEOPLE, _administrator(db).login)
    passwords = {login: "-".join(secrets.token_hex(2) for _ in range(3)) for login in logins}
    for login, password in passwords.items():
        set_password(db.scalars(select(User).filter_by(login=login)).one(), password)
    db.commit()
    return passwords if is_local else {login: passwords[login] for login in _PEOPLE}


def _administrator(db: Session) -> User:
    if not (account := db.scalar(select(User).filter_by(login="admin"))):
        db.add(account := new_user("admin", "Demo administrator"))
        account.is_admin = True
    return account


def _new_course(db: Session) -> Course:
    if db.scalar(select(User.id).limit(1)):
        raise InputError("That folder holds a real site. Give the demo another, with --data.")
    course = Course(slug=DEMO_SLUG, name="Demo course")
    db.add(course)
    db.flush()
    for login, (name, role, group) in _PEOPLE.items():
        lab = LabGroup(course=course, name=group) if group else None
        enrol(db, course, new_user(login, name), role, lab)
    return course
