"""Background work other than marking a submission."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from webapp.models.base import Base, utc_now


class JobState(StrEnum):
    WAITING = "waiting"
    """Queued, or running."""
    DONE = "done"
    FAILED = "failed"


class Job(Base):
    """A task with its arguments. Asking again uses the same row. Tasks store their own results."""

    __tablename__ = "jobs"
    __table_args__ = (UniqueConstraint("task", "arguments"), Index(None, "state", "due_at"))

    task: Mapped[str]
    arguments: Mapped[str]
    """A JSON object with sorted keys."""
    course_id: Mapped[int | None] = mapped_column(ForeignKey("courses.id"))
    state: Mapped[JobState] = mapped_column(default=JobState.WAITING)
    asked: Mapped[int] = mapped_column(default=1)
    """How often it was started. If this grows while it runs, it runs again."""
    tries: Mapped[int] = mapped_column(default=0)
    due_at: Mapped[datetime] = mapped_column(default=utc_now)
    leased_until: Mapped[datetime | None]
    progress: Mapped[float] = mapped_column(default=0.0)
    finished_at: Mapped[datetime | None]
    fault: Mapped[str | None]

    @property
    def is_running(self) -> bool:
        return self.leased_until is not None and self.leased_until > utc_now()
