"""What a student is dealt, hands in, and gets back."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey, Index, text
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grading.course import Stage
from grading.grader import Grade
from webapp.models.base import Base, Json, SecretSeed, utc_now
from webapp.models.courses import Member
from webapp.models.jobs import Queued
from webapp.models.mazes import MazeVersion

_CURRENT = text("replaced_at IS NULL")


class Assignment(Base):
    """The maze that one student has at one rung of the ladder."""

    __tablename__ = "assignments"
    __table_args__ = (
        Index(
            None,
            "member_id",
            "stage",
            "slot",
            unique=True,
            sqlite_where=_CURRENT,
            postgresql_where=_CURRENT,
        ),
    )

    member_id: Mapped[int] = mapped_column(ForeignKey("members.id"), index=True)
    stage: Mapped[int]
    slot: Mapped[int]
    difficulty: Mapped[int]
    version_id: Mapped[int] = mapped_column(ForeignKey("maze_versions.id"), index=True)
    seed: Mapped[SecretSeed]
    """Every submission is graded with it. Neither it nor a run's seed leaves the server."""
    dealt_at: Mapped[datetime] = mapped_column(default=utc_now)
    draft: Mapped[str | None] = mapped_column(deferred=True)
    worked_at: Mapped[datetime | None]
    seconds_worked: Mapped[float | None]
    """None until the student types in the workbench. See `working_time`."""
    override: Mapped[int | None]
    """A mark from staff. Its reason is in the audit log."""
    replaced_at: Mapped[datetime | None]
    """When staff dealt another maze in its place. Its work is kept, and counts for nothing."""

    member: Mapped[Member] = relationship()
    version: Mapped[MazeVersion] = relationship()
    submissions: Mapped[list["Submission"]] = relationship(
        back_populates="assignment", order_by="Submission.id"
    )

    @property
    def label(self) -> str:
        return f"{self.stage}-{self.slot}"

    @property
    def terms(self) -> Stage:
        return self.member.ladder.stage(self.stage)

    @property
    def is_sealed(self) -> bool:
        """An exam that was put off after it was dealt is hidden from its student until it opens."""
        return self.terms.exam and self.terms.is_early(utc_now())


class Submission(Base):
    """Never changes."""

    __tablename__ = "submissions"
    __table_args__ = (Index(None, "assignment_id", "id", "received_at"),)

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id"))
    received_at: Mapped[datetime]
    rule: Mapped[str]
    source: Mapped[str] = mapped_column(deferred=True)
    seconds_worked: Mapped[float | None]

    assignment: Mapped[Assignment] = relationship(back_populates="submissions")
    gradings: Mapped[list["Grading"]] = relationship(
        back_populates="submission", order_by="Grading.id", lazy="selectin"
    )

    @property
    def grading(self) -> "Grading":
        """The one that counts."""
        return self.gradings[-1]


class GradingState(StrEnum):
    WAITING = "waiting"
    DONE = "done"
    FAILED = "failed"
    """The maze or the system is at fault. Staff are told, and no attempt is charged."""


class Grading(Base, Queued):
    """The job of marking a submission, and then its result."""

    __tablename__ = "gradings"
    __table_args__ = (
        Index(None, "state", "due_at"),
        # With that of submissions, it gives a class's marks without reading the large rows.
        Index(None, "submission_id", "id", "state", "mark", "clauses"),
    )

    submission_id: Mapped[int] = mapped_column(ForeignKey("submissions.id"))
    state: Mapped[GradingState] = mapped_column(default=GradingState.WAITING)
    version_id: Mapped[int | None] = mapped_column(ForeignKey("maze_versions.id"))
    """What it was played on. A regrade can move the assignment to a later version."""
    mark: Mapped[int | None]
    clauses: Mapped[int | None]
    grade: Mapped[Grade | None] = mapped_column(Json(Grade), deferred=True)

    submission: Mapped[Submission] = relationship(back_populates="gradings")
    version: Mapped[MazeVersion | None] = relationship()
