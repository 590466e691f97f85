"""Courses, and who is in them."""

from datetime import datetime
from enum import StrEnum
from typing import Literal
from zoneinfo import ZoneInfo

from flask_login import UserMixin
from msgspec import Struct
from sqlalchemy import ForeignKey, UniqueConstraint, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grading.course import Allowance, Ladder
from webapp.models.base import Base, Json, SecretSeed, utc_now

DEMO_SLUG = "demo"
"""No real course gets it, since `plman demo` resets that one's passwords."""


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
    DROPPED = "dropped"
    """A student who has left. Their work is kept, and counts nowhere."""
    FORMER_STAFF = "former_staff"
    STAND_IN = "stand_in"
    """Whom one of the staff plays, to see the site as a student. It counts nowhere."""

    @property
    def is_staff(self) -> bool:
        return self in (Role.ASSISTANT, Role.TEACHER)

    @property
    def has_left(self) -> bool:
        return self in (Role.DROPPED, Role.FORMER_STAFF)


STUDENT_ROLES = Role.STUDENT, Role.DROPPED
"""Those who study in a course, or once did."""


class Visibility(StrEnum):
    """How a student appears on the leaderboard."""

    ALIAS = "alias"
    NAME = "name"
    HIDDEN = "hidden"


class User(Base, UserMixin):  # type: ignore[misc]
    __tablename__ = "users"

    login: Mapped[str] = mapped_column(unique=True)
    name: Mapped[str]
    surname_first: Mapped[str | None]
    """The name as "Gil Sol, Ana", if a roster said which part is the surname."""
    password_hash: Mapped[str | None]
    session_key: Mapped[str] = mapped_column(unique=True)
    """What the login cookie holds. Changing it logs the user out everywhere."""
    token_hash: Mapped[str | None] = mapped_column(unique=True)
    language: Mapped[str | None]
    email: Mapped[str | None]
    is_admin: Mapped[bool] = mapped_column(server_default=false())
    sponsored: Mapped[bool] = mapped_column(server_default=false())
    """Whether a teacher chose its email or had its link, and so could be the one who logs in."""
    simulated: Mapped[bool] = mapped_column(server_default=false())
    """Nobody may give it a password, a link or an email."""

    memberships: Mapped[list["Member"]] = relationship(back_populates="user", order_by="Member.id")

    @property
    def places(self) -> list["Member"]:
        """The memberships that let the user in."""
        return [m for m in self.memberships if not m.role.has_left and not m.unconfirmed]

    @property
    def listed_name(self) -> str:
        return self.surname_first or self.name

    def get_id(self) -> str:
        return self.session_key


class Course(Base):
    __tablename__ = "courses"

    slug: Mapped[str] = mapped_column(unique=True)
    name: Mapped[str]
    seed: Mapped[SecretSeed]
    settings: Mapped[CourseSettings] = mapped_column(Json(CourseSettings), default=CourseSettings())
    simulated: Mapped[bool] = mapped_column(server_default=false())
    """Whether it has a simulated class, as every page then says."""
    original_folder: Mapped[str | None]
    """An original PLMan to grade on. It is not a setting, as only an administrator chooses it."""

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
    """A student's. An assistant has `assists` instead."""
    role: Mapped[Role]
    alias: Mapped[str]
    visibility: Mapped[Visibility] = mapped_column(default=Visibility.ALIAS)
    joined_at: Mapped[datetime | None] = mapped_column(default=utc_now)
    active_at: Mapped[datetime | None]
    revision: Mapped[int] = mapped_column(server_default="0")
    """Grows with each change to their mazes, submissions or marks. See `standing.touch`."""
    allowances: Mapped[dict[int, Allowance] | None] = mapped_column(Json(dict[int, Allowance]))
    """Extensions and sittings, by stage. They are in this row so that `ladder` costs no query."""
    unconfirmed: Mapped[bool] = mapped_column(server_default=false())
    """Until the user accepts this course's invitation. See `people.trust`."""
    roster_id: Mapped[str | None]
    invite_to: Mapped[str | None]
    """Where that invitation goes, since the account's own email is another teacher's word."""
    stands_in_for_id: Mapped[int | None] = mapped_column(ForeignKey("members.id"), unique=True)

    user: Mapped[User] = relationship(back_populates="memberships")
    course: Mapped[Course] = relationship()
    group: Mapped[LabGroup | None] = relationship()
    assists: Mapped[list[LabGroup]] = relationship(
        secondary="assistant_groups", order_by=LabGroup.name
    )

    @property
    def ladder(self) -> Ladder:
        """The rules as they apply to this member."""
        return self.course.ladder.allowing(self.allowances)

    @property
    def student_id(self) -> str:
        """As the roster spells it. A login has no capitals, and may be an earlier ID."""
        return self.roster_id or self.user.login

    @property
    def is_staff(self) -> bool:
        return self.role.is_staff

    def may_see(self, other: "Member") -> bool:
        """Whether the other's mazes, code and replays are open to this member."""
        if self.course_id != other.course_id:
            return False
        if self.role is Role.ASSISTANT and other.role is Role.STUDENT:
            return any(group.id == other.group_id for group in self.assists)
        return self.id == other.id or self.role is Role.TEACHER


class AssistantGroup(Base):
    __tablename__ = "assistant_groups"
    __table_args__ = (UniqueConstraint("member_id", "group_id"),)

    member_id: Mapped[int] = mapped_column(ForeignKey("members.id"))
    group_id: Mapped[int] = mapped_column(ForeignKey("lab_groups.id"))
