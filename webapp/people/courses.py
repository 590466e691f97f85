"""Starts a course: a new one with the shipped mazes, or a copy of last year's."""

from datetime import datetime, timedelta
from functools import cache
from itertools import count
from typing import Any, TypeVar
from zoneinfo import ZoneInfo, available_timezones

from msgspec import structs
from sqlalchemy import inspect, select
from sqlalchemy.orm import Session, selectinload, undefer

from plman.mazes.catalogue import shipped_mazes
from webapp import audit
from webapp.accounts import enrol
from webapp.collation import plain_words
from webapp.languages import N_
from webapp.models import (
    Base,
    Course,
    CourseSettings,
    KindRating,
    Maze,
    MazeVersion,
    Member,
    Role,
    User,
)
from webapp.models.courses import DEMO_SLUG
from webapp.models.mazes import PRIVATE
from webapp.objections import Objection
from webapp.stocking import stock

Model = TypeVar("Model", bound=Base)


@cache
def time_zones() -> dict[str, str]:
    """Each zone's name, and how a list shows it."""
    places = (zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc"))
    return {zone: zone.replace("_", " ") for zone in ("UTC", *sorted(places))}


def new_course(db: Session, actor: User, name: str, settings: CourseSettings) -> Course:
    course = _empty_course(db, name, settings)
    stock(db, course, shipped_mazes())
    audit.record(db, actor, course, N_("Created the course"))
    return course


def copy_course(db: Session, actor: User, old: Course, name: str, weeks: int | None) -> Course:
    """Its settings, teachers and mazes. Dates move by whole weeks, or are cleared."""
    course = _empty_course(db, name, _moved(old.settings, weeks))
    course.original_folder = old.original_folder
    shared = select(Maze).filter_by(course_id=old.id).where(~Maze.name.startswith(PRIVATE))
    versions = selectinload(Maze.versions).selectinload(MazeVersion.assessment).undefer("*")
    for maze in db.scalars(shared.options(undefer("*"), versions).order_by(Maze.id)).all():
        copy = _copy(maze, course_id=course.id)
        copy.versions = [
            _copy(version, assessment=version.assessment and _copy(version.assessment))
            for version in maze.versions
        ]
        db.add(copy)
    for rating in db.scalars(select(KindRating).filter_by(course_id=old.id)).all():
        db.add(_copy(rating, course_id=course.id))
    teachers = select(Member).filter_by(course=old, role=Role.TEACHER, unconfirmed=False)
    for teacher in db.scalars(teachers).all():
        enrol(db, course, teacher.user, Role.TEACHER)
    audit.record(db, actor, course, N_("Copied the course from %(name)s"), name=old.name)
    return course


def rename(db: Session, actor: User, course: Course, name: str) -> None:
    if name != course.name:
        _check_unused(db, name)
        audit.record(db, actor, course, N_("Renamed the course from %(name)s"), name=course.name)
        course.name = name


def _check_unused(db: Session, name: str) -> None:
    if db.scalar(select(Course.id).filter_by(name=name).limit(1)):
        raise Objection(N_("Another course has that name. Add the year, for example."), "name")


def _empty_course(db: Session, name: str, settings: CourseSettings) -> Course:
    _check_unused(db, name)
    stem = "-".join(word for word in plain_words(name) if word.isascii())[:60] or "course"
    taken = {*db.scalars(select(Course.slug)), DEMO_SLUG}
    slugs = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    course = Course(slug=next(s for s in slugs if s not in taken), name=name, settings=settings)
    db.add(course)
    db.flush()
    return course


def _moved(settings: CourseSettings, weeks: int | None) -> CourseSettings:
    def moved(moment: datetime | None) -> datetime | None:
        if moment is None or weeks is None:
            return None
        # In the course's zone, so that 23:59 stays 23:59 across a change of the clocks.
        return moment.astimezone(ZoneInfo(settings.time_zone)) + timedelta(weeks=weeks)

    stages = tuple(
        structs.replace(stage, opens=moved(stage.opens), closes=moved(stage.closes))
        for stage in settings.ladder.stages
        if weeks is not None or not stage.exam  # without dates, an exam would be open to all
    )
    return structs.replace(settings, ladder=structs.replace(settings.ladder, stages=stages))


def _copy(row: Model, **values: Any) -> Model:
    columns = inspect(type(row)).columns
    plain = (column.key for column in columns if not column.primary_key and not column.foreign_keys)
    return type(row)(**{name: getattr(row, name) for name in plain}, **values)
