"""Who changed what, and why."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from webapp.models.base import Base, Json, utc_now
from webapp.models.courses import Member, User


class AuditEntry(Base):
    __tablename__ = "audit_entries"

    course_id: Mapped[int | None] = mapped_column(ForeignKey("courses.id"), index=True)
    """None for a change to the installation."""
    actor_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"))
    """None for a command run on the server."""
    about_id: Mapped[int | None] = mapped_column(ForeignKey("members.id"), index=True)
    at: Mapped[datetime] = mapped_column(default=utc_now)
    message: Mapped[str]
    """In English, with placeholders for the details. It is translated when it is shown."""
    details: Mapped[dict[str, str]] = mapped_column(Json(dict[str, str]))
    reason: Mapped[str]

    actor: Mapped[User | None] = relationship()
    about: Mapped[Member | None] = relationship()
