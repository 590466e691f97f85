"""What can be re-rated in a course, and moving it to another difficulty."""

from collections import Counter
from dataclasses import dataclass

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session, selectinload

from grading.course import TUTORIALS
from plman.mazes.generator.recipes import DIFFICULTIES
from plman.stages import STANDARD_STAGES
from webapp import audit
from webapp.authoring.assessing import assess
from webapp.authoring.pool import places_on_ladder
from webapp.languages import N_
from webapp.levels.kinds import Kind, moved_kinds, rated_kinds
from webapp.levels.results import version_key
from webapp.models import Assessment, Course, KindRating, Maze, MazeVersion, User


@dataclass(frozen=True)
class Subject:
    """A maze of the pool, or a kind of generated maze."""

    key: str
    what: MazeVersion | Kind
    stage: int
    rated: int
    offered: list[int]
    """The difficulties that the ladder has in its stage."""
    is_last: bool
    """Whether moving it would leave its difficulty with nothing to deal."""

    @property
    def kind(self) -> Kind | None:
        return self.what if isinstance(self.what, Kind) else None

    @property
    def assessment(self) -> Assessment | None:
        return None if isinstance(self.what, Kind) else self.what.assessment

    @property
    def start(self) -> float:
        """Its predicted level, or else the one that it came with."""
        prediction = self.assessment and self.assessment.prediction
        if prediction:
            return prediction.difficulty_by_stage.get(self.stage, self.rated)
        return self.kind.recipe if self.kind else self.rated

    @property
    def is_moved(self) -> bool:
        return self.kind is not None and self.kind.recipe != self.rated


def subjects_of(db: Session, course: Course) -> dict[str, Subject]:
    places = {stage: each for stage, each in places_on_ladder(course).items() if stage != TUTORIALS}
    pool = select(Maze).filter_by(course_id=course.id, in_pool=True).where(Maze.stage.in_(places))
    whole = selectinload(Maze.versions).selectinload(MazeVersion.assessment)
    versions = [each for maze in db.scalars(pool.options(whole)) if (each := maze.published)]
    stock = Counter((version.maze.stage, version.maze.difficulty) for version in versions)
    subjects = []
    for version in versions:
        stage, rated = version.maze.stage, version.maze.difficulty
        needed = course.settings.mazes == "designed" and rated in places[stage]
        is_last = needed and stock[stage, rated] == 1
        subjects.append(
            Subject(version_key(version), version, stage, rated, places[stage], is_last)
        )
    moved = moved_kinds(db, course.id)
    for stage in places.keys() & STANDARD_STAGES.keys():
        kinds = rated_kinds(moved, stage)
        counts, offered = Counter(kinds.values()), [d for d in places[stage] if d in DIFFICULTIES]
        subjects += [
            Subject(kind.key, kind, stage, rated, offered, counts[rated] == 1)
            for kind, rated in kinds.items()
        ]
    return {subject.key: subject for subject in subjects}


def take_turn(db: Session, course: Course) -> None:
    """Two teachers must not each move one of a difficulty's last two mazes."""
    db.execute(update(Course).filter_by(id=course.id).values(seed=Course.seed))


def move(db: Session, teacher: User, course: Course, subject: Subject, difficulty: int) -> None:
    """The caller has taken the course's turn, has checked `is_last`, and commits."""
    what = subject.what
    if isinstance(what, Kind):
        db.execute(delete(KindRating).filter_by(course_id=course.id, **what._asdict()))
        if difficulty != what.recipe:
            db.add(KindRating(course_id=course.id, difficulty=difficulty, **what._asdict()))
        name = f"{what.puzzle} {what.stage}-{what.recipe}"
    else:
        what.maze.difficulty, name = difficulty, what.maze.name
        assess(db, what, in_bulk=True)  # Its features let the new rating adjust the predictor.
    message = N_("Re-rated %(maze)s from difficulty %(old)s to %(new)s")
    audit.record(db, teacher, course, message, maze=name, old=subject.rated, new=difficulty)
