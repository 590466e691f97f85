"""Learning management systems, and what ties their courses and people to ours."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from webapp.models.base import Base, Json
from webapp.models.courses import Course, Member, User


class Vouches(StrEnum):
    """What the administrator says that an LMS's users cannot choose for themselves."""

    STUDENT_ID = "student_id"
    EMAIL = "email"
    NOTHING = "nothing"


class Platform(Base):
    """One registration of PLMan in an LMS."""

    __tablename__ = "lms_platforms"
    __table_args__ = (UniqueConstraint("issuer", "client_id"),)

    name: Mapped[str]
    issuer: Mapped[str]
    client_id: Mapped[str]
    deployment_ids: Mapped[list[str]] = mapped_column(Json(list[str]))
    auth_url: Mapped[str]
    token_url: Mapped[str]
    keys_url: Mapped[str]
    vouches: Mapped[Vouches]
    private_key: Mapped[str] = mapped_column(deferred=True)
    """Ours, for asking this platform for access tokens."""
    public_key: Mapped[str]


class Handshake(Base):
    """A launch under way. It lives for minutes."""

    __tablename__ = "lms_handshakes"

    platform_id: Mapped[int] = mapped_column(ForeignKey("lms_platforms.id", ondelete="CASCADE"))
    state: Mapped[str] = mapped_column(unique=True)
    nonce: Mapped[str]
    expires_at: Mapped[datetime] = mapped_column(index=True)
    ticket: Mapped[str | None] = mapped_column(unique=True)
    """Set when the platform answers, which it can do only once."""
    launch: Mapped[str | None]
    """The verified `lti.claims.Launch`, as JSON."""

    platform: Mapped[Platform] = relationship()


class LmsCourse(Base):
    """A course of an LMS that a teacher has linked to one of ours."""

    __tablename__ = "lms_courses"
    __table_args__ = (UniqueConstraint("platform_id", "deployment_id", "context_id"),)

    platform_id: Mapped[int] = mapped_column(ForeignKey("lms_platforms.id", ondelete="CASCADE"))
    deployment_id: Mapped[str]
    context_id: Mapped[str]
    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id"), index=True)
    title: Mapped[str]
    activity_id: Mapped[str]
    activity_title: Mapped[str]
    line_item: Mapped[str | None]
    """The address of that activity's column of marks, if it has one that we may write."""
    enrols: Mapped[bool]
    """Whether students who are not on the roster are added to it."""
    out_of: Mapped[int | None]
    """The points that the LMS counts as 100%. None for `totals.full_marks`."""

    platform: Mapped[Platform] = relationship()
    course: Mapped[Course] = relationship()


class LmsIdentity(Base):
    """The account that a user of an LMS opens."""

    __tablename__ = "lms_identities"
    __table_args__ = (
        UniqueConstraint("platform_id", "subject"),
        UniqueConstraint("user_id", "platform_id"),
    )

    platform_id: Mapped[int] = mapped_column(ForeignKey("lms_platforms.id", ondelete="CASCADE"))
    subject: Mapped[str]
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    session_hash: Mapped[str]
    """Of the user's session key when they were tied. A new password thus unties them."""

    user: Mapped[User] = relationship()


class LmsSeat(Base):
    """A student in a linked course, and the outbox for their mark."""

    __tablename__ = "lms_seats"
    __table_args__ = (UniqueConstraint("lms_course_id", "member_id"),)

    lms_course_id: Mapped[int] = mapped_column(ForeignKey("lms_courses.id", ondelete="CASCADE"))
    member_id: Mapped[int] = mapped_column(ForeignKey("members.id"), index=True)
    identity_id: Mapped[int] = mapped_column(
        ForeignKey("lms_identities.id", ondelete="CASCADE"), index=True
    )
    sent_points: Mapped[int | None]
    sent_out_of: Mapped[int | None]
    sent_at: Mapped[datetime | None]
    tries: Mapped[int] = mapped_column(default=0)
    """Since the last success. While there are any, what the LMS holds is not known."""
    retry_at: Mapped[datetime | None]
    fault: Mapped[str | None]

    member: Mapped[Member] = relationship()
    identity: Mapped[LmsIdentity] = relationship()
