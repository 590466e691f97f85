"""Reads the marks of each course in use when a web process starts, so that no page has to."""

from datetime import timedelta

from sqlalchemy import select

from webapp.installation import Installation
from webapp.models import Course, Member, utc_now
from webapp.standing import progress_of_all, students_of

_IN_USE_WITHIN = timedelta(days=7)


def read_active_courses(installation: Installation) -> None:
    active = select(Member.course_id).where(Member.active_at > utc_now() - _IN_USE_WITHIN)
    with installation.session() as db:
        for course in db.scalars(select(Course).where(Course.id.in_(active))).all():
            progress_of_all(db, course, students_of(db, course))
