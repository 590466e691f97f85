"""What can be re-rated in a course, and moving it to another difficulty."""

from collections import Counter
from dataclasses import dataclass

from sqlalchemy import delete, select
from sqlalchemy.orm import Session, selectinload

from grading.course import TUTORIALS
from plman.mazes.generator.recipes import DIFFICULTIES
from plman.stages import STANDARD_STAGES
from webapp import audit
from webapp.authoring.pool import places_on_ladder
from webapp.authoring.predicting import queue_prediction
from webapp.languages import N_
from webapp.learners.levels.kinds import Kind, Placing, moved_kinds, placing_of, rated_kinds
from webapp.learners.levels.results import version_key
from webapp.models import Assessment, Course, KindRating, Maze, MazeVersion, User


@dataclass(frozen=True)
class Subject:
    """A maze of the pool, or a kind of generated maze."""

    key: str
    what: MazeVersion | Kind
    stage: int
    placing: Placing
    offered: list[int]
    """The difficulties that the ladder has in its stage."""
    is_last: bool
    """Whether moving it would leave its difficulty with nothing to deal."""

    @property
    def rated(self) -> int:
        return self.placing[0]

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
        return self.kind is not None and self.placing != (self.kind.recipe,)


def subjects_of(db: Session, course: Course) -> dict[str, Subject]:
    places = {stage: each for stage, each in places_on_ladder(course).items() if stage != TUTORIALS}
    pool = select(Maze).filter_by(course_id=course.id, in_pool=True).where(Maze.stage.in_(places))
    whole = selectinload(Maze.versions).selectinload(MazeVersion.assessment)
    versions = [each for maze in db.scalars(pool.options(whole)) if (each := maze.published)]
    stock = Counter((each.maze.stage, at) for each in versions for at in placing_of(each.maze))
    subjects = []
    for version in versions:
        stage, placing = version.maze.stage, placing_of(version.maze)
        needed = places[stage] if course.settings.mazes == "designed" else []
        is_last = any(stock[stage, at] == 1 for at in placing if at in needed)
        key = version_key(version)
        subjects.append(Subject(key, version, stage, placing, places[stage], is_last))
    moved = moved_kinds(db, course.id)
    for stage in places.keys() & STANDARD_STAGES.keys():
        kinds, offered = rated_kinds(moved, stage), [d for d in places[stage] if d in DIFFICULTIES]
        counts = Counter(at for placing in kinds.values() for at in placing)
        subjects += [
            Subject(kind.key, kind, stage, placing, offered, any(counts[at] == 1 for at in placing))
            for kind, placing in kinds.items()
        ]
    return {subject.key: subject for subject in subjects}


def written(placing: Placing) -> str:
    return "–".join(map(str, sorted(placing)))


def move(db: Session, teacher: User, course: Course, subject: Subject, placing: Placing) -> None:
    """The caller has locked the course, has checked `is_last`, and commits."""
    what, difficulty, also_at = subject.what, placing[0], placing[1] if placing[1:] else None
    if isinstance(what, Kind):
        db.execute(delete(KindRating).filter_by(course_id=course.id, **what._asdict()))
        if placing != (what.recipe,):
            place = {"difficulty": difficulty, "also_at": also_at}
            db.add(KindRating(course_id=course.id, **what._asdict(), **place))
        name = f"{what.puzzle} {what.stage}-{what.recipe}"
    else:
        what.maze.difficulty, what.maze.also_at, name = difficulty, also_at, what.maze.name
        # Its features let the new rating adjust the predictor.
        queue_prediction(db, what, in_bulk=True)
    message = N_("Re-rated %(maze)s from difficulty %(old)s to %(new)s")
    old, new = written(subject.placing), written(placing)
    audit.record(db, teacher, course, message, maze=name, old=old, new=new)
