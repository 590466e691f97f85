"""When a course's weeks begin, and which past cohorts it learns from."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from webapp.models import (
    STUDENT_ROLES,
    Assignment,
    Course,
    ForecastSetup,
    Member,
    PastCohort,
    Role,
    Submission,
    User,
    utc_now,
)
from webapp.models.forecasts import ScoreRow

MOST_WEEKS = 52
MOST_COHORTS = 8
QUIET_WEEKS = 4
"""A course is finished after this long without a submission, if none of its dates lies ahead."""


def in_class(course: Course) -> ColumnElement[bool]:
    """Those who left count too: they are the ones that a forecast is meant to find."""
    return (Member.course_id == course.id) & Member.role.in_(STUDENT_ROLES)


def setup_of(db: Session, course: Course) -> ForecastSetup:
    saved = db.scalar(select(ForecastSetup).filter_by(course_id=course.id))
    return saved or ForecastSetup(course_id=course.id, high_from=8000, middle_from=5000, revision=0)


def revise(db: Session, course: Course) -> ForecastSetup:
    """Call it with each change to the set-up or the cohorts. It puts every week out of date."""
    setup = setup_of(db, course)
    db.add(setup)
    setup.revision += 1
    return setup


def usual_start(db: Session, course: Course) -> date | None:
    """The Monday of the week in which a student was first dealt a maze."""
    first = db.scalar(select(func.min(Assignment.dealt_at)).join(Member).where(in_class(course)))
    day = first and first.astimezone(ZoneInfo(course.settings.time_zone)).date()
    return day - timedelta(days=day.weekday()) if day else None


def start_of(db: Session, course: Course) -> datetime | None:
    """In the course's zone, so that adding weeks to it gives midnights."""
    day = setup_of(db, course).starts_on or usual_start(db, course)
    return datetime.combine(day, time(), ZoneInfo(course.settings.time_zone)) if day else None


def days_from(start: datetime, moment: datetime) -> float:
    return (moment.astimezone(start.tzinfo) - start) / timedelta(days=1)


def basis_of(db: Session, course: Course) -> str:
    return f"{setup_of(db, course).revision} {start_of(db, course)}"


def weeks_ended(db: Session, course: Course) -> int:
    """They stop counting once the course has gone quiet."""
    start, last = start_of(db, course), _last_submission(db, course)
    if not start or not last:
        return 0
    end = min(utc_now(), last + timedelta(weeks=QUIET_WEEKS))
    return max(0, min(MOST_WEEKS, int(days_from(start, end) // 7)))


def cohorts_of(db: Session, course: Course) -> list[PastCohort]:
    cohorts = select(PastCohort).filter_by(course_id=course.id)
    return list(db.scalars(cohorts.order_by(PastCohort.id)))


def courses_on_offer(db: Session, teacher: User, course: Course) -> list[Course]:
    """The finished courses that they teach. A real class never learns from a simulated one."""
    taken = {course.id, *(cohort.source_id for cohort in cohorts_of(db, course))}
    taught = (place.course for place in teacher.places if place.role is Role.TEACHER)
    return [
        other
        for other in taught
        if other.id not in taken and other.simulated <= course.simulated and _is_over(db, other)
    ]


def imported(
    course: Course, name: str, outcomes: Mapping[str, int], scores: Iterable[ScoreRow]
) -> PastCohort:
    """Without the students' names, which no erasure could find here."""
    number = {student: f"{n:07}" for n, student in enumerate(sorted(outcomes))}
    return PastCohort(
        course_id=course.id,
        name=name,
        outcomes={number[student]: outcome for student, outcome in outcomes.items()},
        scores=[(number[who], day, task, x) for who, day, task, x in scores if who in number],
    )


def _is_over(db: Session, course: Course) -> bool:
    now, last = utc_now(), _last_submission(db, course)
    dates = (moment for stage in course.ladder.stages for moment in (stage.opens, stage.closes))
    quiet = last is not None and now - last > timedelta(weeks=QUIET_WEEKS)
    return quiet and not any(moment and moment > now for moment in dates)


def _last_submission(db: Session, course: Course) -> datetime | None:
    latest = select(func.max(Submission.received_at)).join(Assignment).join(Member)
    return db.scalar(latest.where(in_class(course)))
