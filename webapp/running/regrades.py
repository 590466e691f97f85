"""Starts, applies and discards regrades. `regrading` does their work.

A course has one open at a time, so that two cannot undo each other.
"""

from sqlalchemy import ColumnElement, func, select, update
from sqlalchemy.orm import Session, selectinload

from webapp import audit
from webapp.languages import N_
from webapp.models import Assignment, Course, Grading, Maze, MazeVersion, Submission, User
from webapp.models.regrades import Basis, Regrade, RegradeState
from webapp.running.regrading import covered, regrade_step
from webapp.standing import lock_course, touch

_CLOSED = RegradeState.APPLIED, RegradeState.DISCARDED


def open_regrade(db: Session, course: Course) -> Regrade | None:
    own = select(Regrade).filter_by(course_id=course.id).where(Regrade.state.not_in(_CLOSED))
    return db.scalar(own.execution_options(populate_existing=True))


def start(db: Session, course: Course, stage: int | None, maze: Maze | None, moves: bool) -> bool:
    """False if another is open."""
    lock_course(db, course)
    if open_regrade(db, course):
        return False
    regrade = Regrade(course_id=course.id, stage=stage, maze_id=maze and maze.id, moves=moves)
    regrade.basis, regrade.last_submission = _basis(db, course, regrade), _last_submission(db)
    db.add(regrade)
    db.flush()
    carry_on(db, regrade)
    return True


def is_out_of_date(db: Session, regrade: Regrade) -> bool:
    return regrade.basis != _basis(db, regrade.course, regrade)


def apply(db: Session, actor: User, regrade: Regrade, lowers: bool, reason: str) -> None:
    """Students move to the fixed mazes now, so that what they submit next needs no regrade."""
    regrade.state, regrade.lowers = RegradeState.APPLYING, lowers
    for old, new in regrade.basis.versions.items():
        _move(db, new, *covered(regrade), Assignment.version_id == old)
    regrade.last_submission = _last_submission(db)
    carry_on(db, regrade)
    message = N_("Regraded the course")
    if regrade.maze:
        message = N_("Regraded the maze %(maze)s")
    elif regrade.stage is not None:
        message = N_("Regraded stage %(stage)s")
    details = {"maze": regrade.maze.name if regrade.maze else "", "stage": regrade.stage}
    audit.record(db, actor, regrade.course, message, about=None, reason=reason, **details)
    if lowers:
        audit.record(db, actor, regrade.course, N_("Let a regrade lower marks"), reason=reason)


def discard(db: Session, regrade: Regrade) -> None:
    regrade.state = RegradeState.DISCARDED
    carry_on(db, regrade)


def carry_on(db: Session, regrade: Regrade) -> None:
    regrade_step.start(db, regrade.course_id, regrade_id=regrade.id)


def _move(db: Session, version_id: int, *which: ColumnElement[bool]) -> None:
    touch(db, select(Assignment.member_id).where(*which))
    played_on = (
        select(Assignment.version_id)
        .join(Submission)
        .where(Submission.id == Grading.submission_id)
        .correlate(Grading)
    )
    db.execute(
        update(Grading)
        .where(Grading.submission_id.in_(select(Submission.id).join(Assignment).where(*which)))
        .filter_by(version_id=None)
        .values(version_id=played_on.scalar_subquery())
    )
    db.execute(update(Assignment).where(*which).values(version_id=version_id))


def _basis(db: Session, course: Course, regrade: Regrade) -> Basis:
    versions = {}
    if regrade.moves:
        held = select(Assignment.version_id).where(*covered(regrade))
        revised = select(MazeVersion.maze_id).group_by(MazeVersion.maze_id).having(func.count() > 1)
        for version in db.scalars(
            select(MazeVersion)
            .where(MazeVersion.id.in_(held), MazeVersion.maze_id.in_(revised))
            .options(selectinload(MazeVersion.maze).selectinload(Maze.versions))
        ):
            if (newest := version.maze.published) and newest is not version:
                versions[version.id] = newest.id
    stages = (stage for stage in course.ladder.stages if regrade.stage in (None, stage.number))
    return Basis({stage.number: stage.rules for stage in stages}, course.original_folder, versions)


def _last_submission(db: Session) -> int:
    return db.scalar(select(func.max(Submission.id))) or 0
