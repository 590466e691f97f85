"""Courses, and who is in them."""

from datetime import datetime
from enum import StrEnum
from typing import Literal
from zoneinfo import ZoneInfo

from flask_login import UserMixin
from msgspec import Struct
from sqlalchemy import ForeignKey, UniqueConstraint, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grading.course import Ladder
from webapp.models.base import Base, Json, SecretSeed


class CourseSettings(Struct, frozen=True, forbid_unknown_fields=True):
    ladder: Ladder = Ladder()
    time_zone: str = "Europe/Madrid"
    mazes: Literal["generated", "designed"] = "generated"
    """A private maze for each student, or one from the course's pool. Tutorials are designed."""
    rule_from_view: bool = True
    leaderboard: bool = True

    def __post_init__(self) -> None:
        try:
            ZoneInfo(self.time_zone)
        except (LookupError, OSError):
            raise ValueError(f"{self.time_zone} is not a zone such as Europe/Madrid") from None


class Role(StrEnum):
    STUDENT = "student"
    ASSISTANT = "assistant"
    TEACHER = "teacher"


class Visibility(StrEnum):
    """How a student appears on the leaderboard."""

    ALIAS = "alias"
    NAME = "name"
    HIDDEN = "hidden"


class User(Base, UserMixin):  # type: ignore[misc]
    __tablename__ = "users"

    login: Mapped[str] = mapped_column(unique=True)
    name: Mapped[str]
    password_hash: Mapped[str | None]
    session_key: Mapped[str] = mapped_column(unique=True)
    """What the login cookie holds. Changing it logs the user out everywhere."""
    token_hash: Mapped[str | None] = mapped_column(unique=True)
    language: Mapped[str | None]
    email: Mapped[str | None]
    is_admin: Mapped[bool] = mapped_column(server_default=false())

    memberships: Mapped[list["Member"]] = relationship(back_populates="user", order_by="Member.id")

    def get_id(self) -> str:
        return self.session_key


class Course(Base):
    __tablename__ = "courses"

    slug: Mapped[str] = mapped_column(unique=True)
    name: Mapped[str]
    seed: Mapped[SecretSeed]
    settings: Mapped[CourseSettings] = mapped_column(Json(CourseSettings), default=CourseSettings())

    @property
    def ladder(self) -> Ladder:
        return self.settings.ladder


class LabGroup(Base):
    __tablename__ = "lab_groups"
    __table_args__ = (UniqueConstraint("course_id", "name"),)

    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id"))
    name: Mapped[str]

    course: Mapped[Course] = relationship()


class Member(Base):
    __tablename__ = "members"
    __table_args__ = (
        UniqueConstraint("user_id", "course_id"),
        UniqueConstraint("course_id", "alias"),
    )

    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id"))
    group_id: Mapped[int | None] = mapped_column(ForeignKey("lab_groups.id"))
    role: Mapped[Role]
    alias: Mapped[str]
    visibility: Mapped[Visibility] = mapped_column(default=Visibility.ALIAS)
    active_at: Mapped[datetime | None]
    revision: Mapped[int] = mapped_column(server_default="0")
    """Grows with every change that can move this member's progress. See `standing.touch`."""

    user: Mapped[User] = relationship(back_populates="memberships")
    course: Mapped[Course] = relationship()
    group: Mapped[LabGroup | None] = relationship()

    @property
    def ladder(self) -> Ladder:
        """The rules as they apply to this member."""
        return self.course.ladder

    @property
    def is_staff(self) -> bool:
        return self.role is not Role.STUDENT

    def may_see(self, other: "Member") -> bool:
        """Whether the other's mazes, code and replays are open to this member."""
        if self.course_id != other.course_id:
            return False
        if self.role is Role.ASSISTANT and other.role is Role.STUDENT:
            return self.group_id is not None and self.group_id == other.group_id
        return self.id == other.id or self.role is Role.TEACHER
