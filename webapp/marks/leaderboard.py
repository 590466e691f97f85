"""Who is on the leaderboard, with what points, at a cost that does not grow with their work.

Reading a large class's submissions takes seconds. So a worker keeps a copy of everyone's points,
and a request works out only those that have moved since. After a change to a whole class, such as
a deadline, the others show their last points until the worker's next round.
"""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Text, cast, delete, func, insert, or_, select
from sqlalchemy.orm import Session

from grading.ladder import next_change
from webapp.digests import digest
from webapp.jobs import Lane, Run, task
from webapp.models import Course, Member, RememberedPoints, Role, User, Visibility, utc_now
from webapp.standing import progress_of_all

MOST_WORKED_OUT_IN_A_REQUEST = 40
_STUDENTS_IN_A_TRANSACTION = 200


class Place(msgspec.Struct, gc=False):
    id: int
    name: str
    points: int
    group_id: int | None = None
    rank: int = 0


def shown_students(db: Session, viewer: Member) -> list[Place]:
    """Those who opted out are left out of the means too, which would give their points away."""
    course = viewer.course
    columns = Member.id, Member.group_id, Member.alias, User.name, RememberedPoints.points
    rows = db.scalar(
        select(_as_one_value(db, *columns, _is_out_of_date(course)))
        .select_from(Member)
        .outerjoin(User, (User.id == Member.user_id) & (Member.visibility == Visibility.NAME))
        .outerjoin(RememberedPoints)
        .where(*_students_of(course), Member.visibility != Visibility.HIDDEN)
    )
    places, moved = {}, []
    for member_id, group_id, alias, name, points, is_out_of_date in msgspec.json.decode(
        rows or "[]"
    ):
        places[member_id] = Place(member_id, name or alias, points or 0, group_id)
        if is_out_of_date:
            moved.append(member_id)
    moved.sort(key=lambda member_id: member_id != viewer.id)
    first = select(Member).where(Member.id.in_(moved[:MOST_WORKED_OUT_IN_A_REQUEST]))
    for member_id, progress in progress_of_all(db, course, list(db.scalars(first))).items():
        places[member_id].points = progress.public_points
    return list(places.values())


def ranked(places: list[Place]) -> list[Place]:
    """Equal points share a rank."""
    places.sort(key=lambda place: (-place.points, place.name))
    ranks: dict[int, int] = {}
    for position, place in enumerate(places, start=1):
        place.rank = ranks.setdefault(place.points, position)
    return places


@task("remember_points", Lane.QUICK, every=timedelta(seconds=2))
def remember_points(run: Run) -> None:
    with run.installation.session() as db:
        for course in db.scalars(select(Course)).all():
            students = select(Member.id).outerjoin(RememberedPoints).where(*_students_of(course))
            moved = db.scalars(students.where(_is_out_of_date(course))).all()
            for first in range(0, len(moved), _STUDENTS_IN_A_TRANSACTION):
                _remember(db, course, moved[first : first + _STUDENTS_IN_A_TRANSACTION])


def _remember(db: Session, course: Course, member_ids: Sequence[int]) -> None:
    # Revisions and the time are read before the marks, so that a copy never seems newer than it is.
    now, asked = utc_now(), select(Member, _ladder_key(course)).where(Member.id.in_(member_ids))
    keys = dict(db.execute(asked).all())
    progress = progress_of_all(db, course, list(keys))
    copies = [
        {
            "member_id": member.id,
            "points": progress[member.id].public_points,
            "revision": member.revision,
            "ladder_hash": key,
            "until": next_change(member.ladder, now),
        }
        for member, key in keys.items()
    ]
    if copies:
        db.execute(delete(RememberedPoints).where(RememberedPoints.member_id.in_(member_ids)))
        db.execute(insert(RememberedPoints), copies)
        db.commit()


def _as_one_value(db: Session, *columns: Any) -> ColumnElement[str]:
    """All the rows as JSON. sqlite3 gives way to other threads at each row, and a staff page that
    is computing would make each of thousands wait."""
    if db.get_bind().dialect.name == "sqlite":
        return func.json_group_array(func.json_array(*columns))
    return cast(func.json_agg(func.json_build_array(*columns)), Text)


def _students_of(course: Course) -> tuple[ColumnElement[bool], ...]:
    return Member.course_id == course.id, Member.role == Role.STUDENT


def _is_out_of_date(course: Course) -> ColumnElement[bool]:
    return or_(
        RememberedPoints.revision.is_distinct_from(Member.revision),
        RememberedPoints.ladder_hash != _ladder_key(course),
        RememberedPoints.until <= utc_now(),
    )


def _ladder_key(course: Course) -> ColumnElement[str]:
    """Changes whenever `Member.ladder` does."""
    return func.coalesce(cast(Member.allowances, Text), "").concat(digest(course.ladder)[:16])
