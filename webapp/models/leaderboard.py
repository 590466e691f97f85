"""What keeps the leaderboard quick."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from webapp.models.base import Base


class RememberedPoints(Base):
    """A copy of what `standing.progress_of_all` gave. Deleting it loses nothing."""

    __tablename__ = "remembered_points"

    member_id: Mapped[int] = mapped_column(ForeignKey("members.id"), unique=True)
    points: Mapped[int]
    revision: Mapped[int]
    ladder_hash: Mapped[str]
    until: Mapped[datetime | None]
    """It holds until then, while the member's revision and ladder stay the same."""
