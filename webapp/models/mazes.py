"""A course's mazes."""

from msgspec import Struct
from sqlalchemy import ForeignKey, UniqueConstraint, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from plman.mazes.check import Checkup
from predictor.measurements import Measurements, Survey
from predictor.results import Prediction
from webapp.models.base import Base, Json


class Story(Struct, frozen=True):
    """What a student is told about a maze, in one language."""

    title: str
    brief: str = ""
    teaches: str = ""
    hints: list[str] = []


PRIVATE = "private-"
"""How the name of a maze generated for one student starts."""


class Maze(Base):
    __tablename__ = "mazes"
    __table_args__ = (UniqueConstraint("course_id", "name"),)

    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id"))
    name: Mapped[str]
    stage: Mapped[int]
    difficulty: Mapped[int]
    """These two mean nothing until a version is published."""
    also_at: Mapped[int | None]
    """A second difficulty to deal it at, if it was re-rated to near their border."""
    in_pool: Mapped[bool]
    """Whether it can be dealt. A maze generated for one student cannot."""
    kind: Mapped[str | None]
    """The main puzzle of a maze generated for one student. Its difficulty is its recipe's."""
    curated: Mapped[bool] = mapped_column(server_default=false())
    """Staff published it, so it is dealt even in a course that generates its mazes."""
    position: Mapped[int] = mapped_column(server_default="0")
    """Among the tutorials. Those with the same one go by name."""
    source_file: Mapped[str | None]
    """Its path in the upload that it came from."""
    edits: Mapped[str | None] = mapped_column(deferred=True)
    """What the editor holds, if that is not a version yet."""
    test_controller: Mapped[str | None] = mapped_column(deferred=True)

    versions: Mapped[list["MazeVersion"]] = relationship(
        back_populates="maze", order_by="MazeVersion.id", cascade="all, delete-orphan"
    )

    @property
    def published(self) -> "MazeVersion | None":
        """The version to deal. Later ones are drafts."""
        return next((version for version in reversed(self.versions) if not version.is_draft), None)


class MazeVersion(Base):
    """Its text and stories never change, so that the marks given on it stay true."""

    __tablename__ = "maze_versions"

    maze_id: Mapped[int] = mapped_column(ForeignKey("mazes.id"), index=True)
    text: Mapped[str]
    stories: Mapped[dict[str, Story]] = mapped_column(Json(dict[str, Story]))
    is_draft: Mapped[bool] = mapped_column(server_default=false())
    """It has never been published, and is never dealt."""

    maze: Mapped[Maze] = relationship(back_populates="versions")
    assessment: Mapped["Assessment | None"] = relationship(
        back_populates="version", cascade="all, delete-orphan"
    )


class Assessment(Base):
    """What is known of a version before students play it. The parts are filled in this order."""

    __tablename__ = "maze_assessments"

    version_id: Mapped[int] = mapped_column(ForeignKey("maze_versions.id"), unique=True)
    checkup: Mapped[Checkup | None] = mapped_column(Json(Checkup))
    survey: Mapped[Survey | None] = mapped_column(Json(Survey))
    """Quick to make, so every maze of the pool gets one, to be compared with."""
    measurements: Mapped[Measurements | None] = mapped_column(Json(Measurements), deferred=True)
    features: Mapped[dict[str, float] | None] = mapped_column(Json(dict[str, float]))
    """What a model reads, and so what recalibration needs."""
    predictions: Mapped[dict[str, Prediction] | None] = mapped_column(Json(dict[str, Prediction]))
    """The same prediction, worded in each language."""

    version: Mapped[MazeVersion] = relationship(back_populates="assessment")

    @property
    def prediction(self) -> Prediction | None:
        return self.predictions["en"] if self.predictions else None
