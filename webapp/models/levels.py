"""What has been learnt of a course's students and mazes. No mark depends on any of it."""

from datetime import datetime

from msgspec import Struct
from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from predictor.adjustment import Adjustment
from predictor.levels.ability import Units
from predictor.levels.rerating import Evidence
from predictor.levels.scores import Yardstick
from webapp.models.base import Base, Json


class Learnt(Struct, frozen=True):
    yardstick: Yardstick
    units: Units
    adjustment: Adjustment


class ClassModel(Base):
    __tablename__ = "class_models"

    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id"), unique=True)
    revisions: Mapped[int]
    """The sum of its students' when it was made, to tell when there is news."""
    made_at: Mapped[datetime]
    learnt: Mapped[Learnt | None] = mapped_column(Json(Learnt))
    """None while the class has done too little."""
    evidence: Mapped[dict[str, Evidence]] = mapped_column(Json(dict[str, Evidence]), deferred=True)
    """By the key of a maze or of a kind of generated maze."""


class StudentLevel(Base):
    """As of the class's model, for lists. A page about one student works it out afresh."""

    __tablename__ = "student_levels"

    member_id: Mapped[int] = mapped_column(ForeignKey("members.id"), unique=True)
    level: Mapped[int]
    scores: Mapped[list[int]] = mapped_column(Json(list[int]))


class KindRating(Base):
    """A kind of generated maze that is dealt at another difficulty than its recipe's."""

    __tablename__ = "kind_ratings"
    __table_args__ = (UniqueConstraint("course_id", "stage", "puzzle", "recipe"),)

    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id"))
    stage: Mapped[int]
    puzzle: Mapped[str]
    recipe: Mapped[int]
    difficulty: Mapped[int]
    also_at: Mapped[int | None]
    """A second difficulty, if it is near their border."""
