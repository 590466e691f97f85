"""One-time links: invitations and password resets."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from webapp.models.base import Base
from webapp.models.courses import Member, User


class Link(Base):
    __tablename__ = "links"

    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)
    joins_id: Mapped[int | None] = mapped_column(ForeignKey("members.id"), index=True)
    """The membership that it confirms. Without one, it sets the password."""
    issuer_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"))
    """None if the user asked for it, or a command made it."""
    token_hash: Mapped[str | None] = mapped_column(unique=True)
    """None while it waits to be mailed: the token is made as it is sent, and never stored."""
    expires_at: Mapped[datetime]
    mail_to: Mapped[str | None]
    language: Mapped[str] = mapped_column(default="en")
    fault: Mapped[str | None]
    """Why the mail server refused it."""

    user: Mapped[User] = relationship(foreign_keys=user_id)
    issuer: Mapped[User | None] = relationship(foreign_keys=issuer_id)
    joins: Mapped[Member | None] = relationship()
