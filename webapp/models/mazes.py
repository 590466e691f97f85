"""A course's mazes."""

from msgspec import Struct
from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from webapp.models.base import Base, Json


class Story(Struct, frozen=True):
    """What a student is told about a maze, in one language."""

    title: str
    brief: str = ""
    teaches: str = ""
    hints: list[str] = []


class Maze(Base):
    __tablename__ = "mazes"
    __table_args__ = (UniqueConstraint("course_id", "name"),)

    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id"))
    name: Mapped[str]
    stage: Mapped[int]
    difficulty: Mapped[int]
    in_pool: Mapped[bool]
    """Whether it can be dealt. A maze generated for one student cannot."""

    versions: Mapped[list["MazeVersion"]] = relationship(
        back_populates="maze", order_by="MazeVersion.id"
    )


class MazeVersion(Base):
    """Never changes, so that the marks given on it stay true."""

    __tablename__ = "maze_versions"

    maze_id: Mapped[int] = mapped_column(ForeignKey("mazes.id"), index=True)
    text: Mapped[str]
    stories: Mapped[dict[str, Story]] = mapped_column(Json(dict[str, Story]))

    maze: Mapped[Maze] = relationship(back_populates="versions")
