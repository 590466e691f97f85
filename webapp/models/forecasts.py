"""Forecasts of how students will end, and what they are made from. No mark reads these."""

from datetime import date, datetime

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from predictor.forecast.results import Reason, Validation
from webapp.models.base import Base, Json, utc_now
from webapp.models.courses import Course

ScoreRow = tuple[str, float, str, float]


class ForecastSetup(Base):
    __tablename__ = "forecast_setups"

    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id"), unique=True)
    starts_on: Mapped[date | None]
    high_from: Mapped[int]
    middle_from: Mapped[int]
    """Final points, in thousandths. They sort the students of past courses."""
    revision: Mapped[int]
    """Grows with each change to this row or to the past cohorts."""


class PastCohort(Base):
    """A finished course of this site, or an imported one, that a course learns from."""

    __tablename__ = "past_cohorts"
    __table_args__ = (UniqueConstraint("course_id", "source_id"),)

    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id"))
    source_id: Mapped[int | None] = mapped_column(ForeignKey("courses.id"))
    name: Mapped[str]
    simulated: Mapped[bool] = mapped_column(default=False)
    outcomes: Mapped[dict[str, int] | None] = mapped_column(Json(dict[str, int]), deferred=True)
    scores: Mapped[list[ScoreRow] | None] = mapped_column(Json(list[ScoreRow]), deferred=True)
    """These two are for an imported cohort, whose students are renumbered."""

    source: Mapped[Course | None] = relationship(foreign_keys=source_id)


class ForecastWeek(Base):
    __tablename__ = "forecast_weeks"
    __table_args__ = (UniqueConstraint("course_id", "basis", "number"),)

    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id"))
    basis: Mapped[str]
    """Names the set-up that it was made under. Only the present one's weeks are shown."""
    number: Mapped[int]
    validation: Mapped[Validation | None] = mapped_column(Json(Validation))
    """None if this course or all the past ones had no students yet."""


class StudentForecast(Base):
    __tablename__ = "student_forecasts"
    __table_args__ = (UniqueConstraint("week_id", "member_id"),)

    week_id: Mapped[int] = mapped_column(ForeignKey("forecast_weeks.id"))
    member_id: Mapped[int] = mapped_column(ForeignKey("members.id"), index=True)
    high: Mapped[float]
    middle: Mapped[float]
    low: Mapped[float]
    reasons: Mapped[list[Reason]] = mapped_column(Json(list[Reason]))

    week: Mapped[ForecastWeek] = relationship()


class Questionnaire(Base):
    """One filling of it. Earlier ones are kept, since each week sees the answers of its time."""

    __tablename__ = "questionnaires"

    member_id: Mapped[int] = mapped_column(ForeignKey("members.id"), index=True)
    answered_at: Mapped[datetime] = mapped_column(default=utc_now)
    choices: Mapped[tuple[int, ...]] = mapped_column(Json(tuple[int, ...]))
