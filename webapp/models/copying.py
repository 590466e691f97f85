"""What the last search for similar programs found. Each search replaces a course's rows."""

from datetime import datetime

from msgspec import Struct
from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from webapp.models.base import Base, Json

Spans = list[tuple[int, int]]


class SharedClause(Struct, frozen=True):
    spans: tuple[Spans, Spans]
    """Where it stands in the first submission and in the second, in characters."""
    counts: bool
    """False if it was handed out, or if much of the class has it."""
    others: int
    """How many other students have it."""


class SimilarPair(Base):
    """Two students' submissions. The first student handed in the shared code first."""

    __tablename__ = "similar_pairs"
    # An address must not lead to other students after the next search.
    __table_args__ = ({"sqlite_autoincrement": True},)

    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id"), index=True)
    first_member_id: Mapped[int] = mapped_column(ForeignKey("members.id"))
    second_member_id: Mapped[int] = mapped_column(ForeignKey("members.id"))
    first_submission_id: Mapped[int] = mapped_column(ForeignKey("submissions.id"))
    second_submission_id: Mapped[int] = mapped_column(ForeignKey("submissions.id"))
    first_since: Mapped[datetime]
    second_since: Mapped[datetime]
    """When each student first handed in most of the shared code."""
    strength: Mapped[float]
    share: Mapped[float]
    uncommon_clauses: Mapped[int]
    clauses: Mapped[list[SharedClause]] = mapped_column(Json(list[SharedClause]), deferred=True)
