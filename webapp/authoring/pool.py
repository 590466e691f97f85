"""A course's mazes for its teachers: which are dealt, how often, and where there are gaps."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import func, select
from sqlalchemy.orm import Session, selectinload

from grading.course import TUTORIALS
from predictor.results import Prediction
from webapp.authoring.uploads import filed_stage, noted_difficulty
from webapp.models import Assignment, Course, Maze, MazeVersion, Member, Role
from webapp.models.mazes import PRIVATE


class Status(StrEnum):
    """In the order of the list."""

    DRAFT = "draft"
    EXAM = "exam"
    DEALT = "dealt"
    SPARE = "spare"
    """In the pool, but this course does not deal it."""
    WITHDRAWN = "withdrawn"


@dataclass(frozen=True)
class Entry:
    maze: Maze
    status: Status
    uses: int

    @property
    def latest(self) -> MazeVersion:
        return self.maze.versions[-1]

    @property
    def filed(self) -> tuple[int | None, int | None]:
        """The stage and the difficulty that its file came with."""
        return filed_stage(self.maze.source_file), noted_difficulty(self.latest.text)


class Pool:
    def __init__(self, db: Session, course: Course) -> None:
        self.course = course
        self.places = places_on_ladder(course)
        self.tutorials = tutorials_of(db, course)
        self.tutorials_dealt = tutorials_dealt(course)
        self.uses = _uses_by_version(db, course)
        entries = (
            Entry(maze, self._status(maze), sum(self.uses[each.id] for each in maze.versions))
            for maze in mazes_of(db, course)
        )
        self.entries = sorted(entries, key=_list_order)
        self.stock = Counter(
            (entry.maze.stage, entry.maze.difficulty)
            for entry in self.entries
            if entry.status is Status.DEALT
        )

    @property
    def generates(self) -> bool:
        return self.course.settings.mazes == "generated"

    def entry(self, maze: Maze) -> Entry:
        return next(entry for entry in self.entries if entry.maze is maze)

    def is_gap(self, stage: int, difficulty: int) -> bool:
        if stage == TUTORIALS:
            return self.stock[stage, difficulty] < self.tutorials_dealt
        return not self.generates and not self.stock[stage, difficulty]

    def proposal(self, prediction: Prediction, stage: int | None = None) -> tuple[int, int]:
        """The place on this course's ladder that is nearest to a prediction."""
        wanted = prediction.stage if stage is None else stage
        stage = min(self.places, key=lambda offered: abs(offered - wanted), default=wanted)
        level = prediction.difficulty_by_stage.get(stage, TUTORIALS)
        return stage, min(self.places.get(stage, [0]), key=lambda offered: abs(offered - level))

    def _status(self, maze: Maze) -> Status:
        if not maze.published:
            return Status.DRAFT
        if self.course.ladder.sets_exam_on(maze.name):
            return Status.EXAM
        if not maze.in_pool:
            return Status.WITHDRAWN
        if maze.stage == TUTORIALS:
            dealt = maze in self.tutorials[: self.tutorials_dealt]
        else:
            offered = maze.difficulty in self.places.get(maze.stage, ())
            dealt = offered and (maze.curated or not self.generates)
        return Status.DEALT if dealt else Status.SPARE


def mazes_of(db: Session, course: Course) -> list[Maze]:
    """All but those generated for one student."""
    mazes = select(Maze).filter_by(course_id=course.id).where(~Maze.name.startswith(PRIVATE))
    whole = selectinload(Maze.versions).selectinload(MazeVersion.assessment)
    return list(db.scalars(mazes.options(whole)))


def tutorials_of(db: Session, course: Course) -> list[Maze]:
    tutorials = select(Maze).filter_by(course_id=course.id, stage=TUTORIALS, in_pool=True)
    return list(db.scalars(tutorials.order_by(Maze.position, Maze.name)))


def tutorials_dealt(course: Course) -> int:
    return sum(stage.mazes for stage in course.ladder.stages if stage.number == TUTORIALS)


def places_on_ladder(course: Course) -> dict[int, list[int]]:
    """The difficulties of each stage. An exam takes no maze from the pool."""
    return {stage.number: sorted(stage.worth) for stage in course.ladder.stages if not stage.exam}


def _uses_by_version(db: Session, course: Course) -> Counter[int]:
    uses = (
        select(Assignment.version_id, func.count())
        .join(Member, Member.id == Assignment.member_id)
        .join(MazeVersion, MazeVersion.id == Assignment.version_id)
        .join(Maze)
        .where(Maze.course_id == course.id, ~Maze.name.startswith(PRIVATE))
        .where(Member.role == Role.STUDENT)
        .group_by(Assignment.version_id)
    )
    return Counter(dict(db.execute(uses).all()))


def _list_order(entry: Entry) -> tuple[object, ...]:
    maze = entry.maze
    status = Status.DRAFT if entry.latest.is_draft else entry.status
    position = maze.position if maze.stage == TUTORIALS else 0
    place = maze.stage, maze.difficulty, position
    return list(Status).index(status), place, maze.source_file or "", maze.name
