"""A regrade, and what it would do. Nothing here counts until it is copied to a `Grading`."""

from datetime import datetime
from enum import StrEnum

from msgspec import Struct
from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grading.grader import Grade
from grading.rules import Rules
from webapp.models.base import Base, Json, utc_now
from webapp.models.courses import Course, Member
from webapp.models.mazes import Maze
from webapp.models.work import Submission


class RegradeState(StrEnum):
    PLAYING = "playing"
    READY = "ready"
    """Its preview waits for a teacher."""
    APPLYING = "applying"
    APPLIED = "applied"
    DISCARDED = "discarded"


class Basis(Struct, frozen=True):
    """What a regrade plays with. A preview is out of date once the course's differs."""

    rules: dict[int, Rules]
    """By stage."""
    original_folder: str | None
    versions: dict[int, int]
    """The version that students move to, by the one that they have."""


class Regrade(Base):
    __tablename__ = "regrades"

    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id"), index=True)
    stage: Mapped[int | None]
    maze_id: Mapped[int | None] = mapped_column(ForeignKey("mazes.id"))
    """With neither a stage nor a maze, it is of the whole course."""
    moves: Mapped[bool]
    """Whether students move to the newest published version of their maze."""
    lowers: Mapped[bool] = mapped_column(default=False)
    basis: Mapped[Basis] = mapped_column(Json(Basis))
    last_submission: Mapped[int]
    """The newest that it covers."""
    state: Mapped[RegradeState] = mapped_column(default=RegradeState.PLAYING)
    changed_at: Mapped[datetime] = mapped_column(default=utc_now, onupdate=utc_now)

    course: Mapped[Course] = relationship()
    maze: Mapped[Maze | None] = relationship()


class RegradeResult(Base):
    """One submission, played again."""

    __tablename__ = "regrade_results"
    __table_args__ = (UniqueConstraint("regrade_id", "submission_id"),)

    regrade_id: Mapped[int] = mapped_column(ForeignKey("regrades.id"))
    submission_id: Mapped[int] = mapped_column(ForeignKey("submissions.id"), index=True)
    version_id: Mapped[int] = mapped_column(ForeignKey("maze_versions.id"))
    old_mark: Mapped[int | None]
    mark: Mapped[int | None]
    """None if the maze failed, and then the old mark stays."""
    clauses: Mapped[int | None]
    fault: Mapped[str | None]
    grade: Mapped[Grade | None] = mapped_column(Json(Grade))
    """None if there is nothing to apply, or nothing left to."""

    submission: Mapped[Submission] = relationship()


class RegradeEffect(Base):
    """A student's points, if a regrade would move them."""

    __tablename__ = "regrade_effects"

    regrade_id: Mapped[int] = mapped_column(ForeignKey("regrades.id"), index=True)
    member_id: Mapped[int] = mapped_column(ForeignKey("members.id"))
    before: Mapped[int]
    raised: Mapped[int]
    """If marks may only rise."""
    replaced: Mapped[int]
    """If they may fall too."""
    relocked: Mapped[bool]
    """Whether letting them fall locks a maze that is open now."""

    member: Mapped[Member] = relationship()
