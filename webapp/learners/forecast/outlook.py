"""Reads the stored forecasts, and says them in words."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Literal

from flask_babel import gettext as _
from sqlalchemy import select
from sqlalchemy.orm import Session

from predictor.forecast.results import Reason, Topic
from webapp.learners.forecast.setup import basis_of
from webapp.models import Course, ForecastWeek, StudentForecast

TREND_WEEKS = 2
_SMALLEST_TREND = 0.1


def weeks_of(db: Session, course: Course) -> list[ForecastWeek]:
    """Those that have a forecast, oldest first."""
    weeks = select(ForecastWeek).filter_by(course_id=course.id, basis=basis_of(db, course))
    return [week for week in db.scalars(weeks.order_by(ForecastWeek.number)) if week.validation]


def forecasts_of(
    db: Session, weeks: Sequence[ForecastWeek], member_ids: Collection[int]
) -> dict[int, list[StudentForecast]]:
    """By member id, oldest first."""
    rows = select(StudentForecast).join(ForecastWeek).order_by(ForecastWeek.number)
    rows = rows.where(ForecastWeek.id.in_([week.id for week in weeks]))
    found = defaultdict(list)
    for row in db.scalars(rows.where(StudentForecast.member_id.in_(member_ids))):
        found[row.member_id].append(row)
    return dict(found)


def urgency(db: Session, weeks: Sequence[ForecastWeek]) -> dict[int, float]:
    """By member id: the chance of low marks, plus however much it has lately risen."""
    if not weeks:
        return {}
    lows = select(StudentForecast.member_id, StudentForecast.low)
    before, now = (
        dict(db.execute(lows.filter_by(week_id=week.id)).all())
        for week in (weeks[-TREND_WEEKS - 1 :][0], weeks[-1])
    )
    return {member: low + max(0, low - before.get(member, low)) for member, low in now.items()}


def trend(forecasts: Sequence[StudentForecast]) -> Literal["better", "worse", "steady"] | None:
    if len(forecasts) < 2:
        return None
    before, now = forecasts[-TREND_WEEKS - 1 :][0], forecasts[-1]
    change = (now.high - now.low) - (before.high - before.low)
    return "steady" if abs(change) < _SMALLEST_TREND else "better" if change > 0 else "worse"


def in_words(reason: Reason) -> str:
    match reason.topic, reason.more:
        case Topic.MISSING, True:
            words = _("Has not tried mazes that most of the class has")
        case Topic.MISSING, False:
            words = _("Has kept up with the mazes better than most")
        case Topic.AHEAD, True:
            words = _("Is further ahead than most")
        case Topic.AHEAD, False:
            words = _("Is not as far ahead as most")
        case Topic.LATE, True:
            words = _("Gets to each maze later than most")
        case Topic.LATE, False:
            words = _("Gets to each maze sooner than most")
        case Topic.IDLE, True:
            words = _("Has gone longer than most without submitting")
        case Topic.IDLE, False:
            words = _("Has submitted more recently than most")
        case Topic.TRIES, True:
            words = _("Takes more attempts than most")
        case Topic.TRIES, False:
            words = _("Takes fewer attempts than most")
        case Topic.PROGRESS, True:
            words = _("Improves on a first attempt more than most")
        case Topic.PROGRESS, False:
            words = _("Improves on a first attempt less than most")
        case Topic.MARKS, True:
            words = _("Earns more points on a maze than most")
        case Topic.MARKS, False:
            words = _("Earns fewer points on a maze than most")
        case _:
            words = _("How past students with the same answers to the questionnaire ended")
    return str(words)
