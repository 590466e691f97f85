from datetime import UTC, datetime, timedelta

from sqlalchemy import select

from webapp.models import Member, User
from webapp.standing import progress_of_all

STAFF = "/courses/logic/staff"
WHY = {"reason": "As agreed"}


def in_minutes(minutes):
    return datetime.now(UTC).replace(second=0, microsecond=0) + timedelta(minutes=minutes)


def member_id(site, login):
    with site.session() as db:
        return db.scalar(select(Member.id).join(User).filter_by(login=login))


def progress(site, login="ada"):
    """Through the remembered path that the gradebook takes."""
    with site.session() as db:
        member = db.get(Member, member_id(site, login))
        return progress_of_all(db, member.course, [member])[member.id]


def change_maze(teacher, maze, action, login="ada", **form):
    path = f"{STAFF}/students/{member_id(teacher.site, login)}/mazes/{maze}"
    return teacher.post(path, data={"action": action, **WHY, **form})
