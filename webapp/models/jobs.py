"""Background work, and the workers that do it."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from webapp.models.base import Base, utc_now


class Queued:
    """The columns of a row that waits for a worker. See `webapp.queues`."""

    due_at: Mapped[datetime] = mapped_column(default=utc_now)
    """Its place in the line. No worker may take it before this."""
    lease: Mapped[int | None]
    """A random number, by which the worker that took it last knows that it is still its own."""
    leased_until: Mapped[datetime | None]
    tries: Mapped[int] = mapped_column(default=0)
    """How often the work itself has failed."""
    stops: Mapped[int] = mapped_column(server_default="0")
    """How often it was cut short from outside."""
    finished_at: Mapped[datetime | None]
    fault: Mapped[str | None]

    @property
    def is_running(self) -> bool:
        return self.leased_until is not None and self.leased_until > utc_now()


class JobState(StrEnum):
    WAITING = "waiting"
    """Queued, or running."""
    DONE = "done"
    FAILED = "failed"


class Job(Base, Queued):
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
    progress: Mapped[float] = mapped_column(default=0.0)


class Worker(Base):
    """A process's last sign of life."""

    __tablename__ = "workers"

    host: Mapped[str]
    pid: Mapped[int]
    marks: Mapped[bool]
    """Whether it marks submissions and runs quick jobs, or else runs slow jobs."""
    seen_at: Mapped[datetime]
