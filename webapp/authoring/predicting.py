"""Checks a version and predicts its place, in the background."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from datetime import timedelta
from typing import Any

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from plman.errors import MazeError
from plman.mazes.check import Checkup, check_maze
from plman.sandbox import Sandbox
from webapp.authoring.pool import mazes_of
from webapp.jobs import Lane, Run, task
from webapp.languages import LANGUAGES
from webapp.learners.levels.class_model import predictor_for
from webapp.models import Assessment, Course, Job, JobState, MazeVersion, utc_now

# Jobs run in the order that they are due, and a teacher waiting for one maze goes before an import.
_HEAD_START = timedelta(days=1)


def queue_prediction(db: Session, version: MazeVersion, *, in_bulk: bool = False) -> None:
    """Queue whatever is not known of it yet."""
    course_id, soon = version.maze.course_id, utc_now() - _HEAD_START
    if version.assessment and version.assessment.predictions:
        return
    if in_bulk:
        check.start(db, course_id, soon, version_id=version.id)
    predict.start(db, course_id, None if in_bulk else soon, version_id=version.id)


def waiting_predictions(db: Session, course: Course) -> int:
    waiting = {"task": predict.name, "course_id": course.id, "state": JobState.WAITING}
    return db.scalar(select(func.count()).select_from(Job).filter_by(**waiting)) or 0


def waits_in_line(job: Job) -> bool:
    has_head_start = job.due_at < utc_now() - _HEAD_START
    return job.state is JobState.WAITING and not (job.is_running or has_head_start)


def store(db: Session, version: MazeVersion, **parts: Any) -> None:
    version.assessment = version.assessment or Assessment()
    for name, part in parts.items():
        setattr(version.assessment, name, part)
    db.commit()


def check_now(
    db: Session, borrow: Callable[[], AbstractContextManager[Sandbox]], version: MazeVersion
) -> Checkup:
    """Unless it has been checked before."""
    if not (checkup := version.assessment and version.assessment.checkup):
        with borrow() as sandbox:
            checkup = check_maze(sandbox, version.text)
        db.expire(version)  # Another process may have checked it too by now.
        store(db, version, checkup=checkup)
    return checkup


@task("check-maze", Lane.SLOW)
def check(run: Run, version_id: int) -> None:
    with run.installation.session() as db:
        if version := db.get(MazeVersion, version_id):
            check_now(db, run.sandboxes.borrow, version)


@task("predict-maze", Lane.SLOW)
def predict(run: Run, version_id: int) -> None:
    from predictor.features import features_of
    from predictor.measuring import Measurer
    from predictor.prediction import placed

    with run.installation.session() as db:
        version = db.get(MazeVersion, version_id)
        if not version or _is_superseded(version):
            return
        if check_now(db, run.sandboxes.borrow, version).errors:
            return
        course, text = db.get_one(Course, version.maze.course_id), version.text
        model, done = predictor_for(db, course.id), 0.0

        def advance(share: float) -> None:
            nonlocal done
            done += share
            run.report(min(done, 1.0))

        with Measurer(workers=1) as measurer:
            for other in _unsurveyed(db, course):
                with suppress(MazeError):
                    store(db, other, survey=measurer.survey(other.text))
            db.commit()  # frees the connection
            found = measurer.measure(text, model.budget, on_progress=advance)
        _make_way(db)
        db.expunge_all()
        version = db.get(MazeVersion, version_id)
        if version and version.text == text:  # It may have been deleted meanwhile.
            store(
                db,
                version,
                survey=found.survey,
                measurements=found,
                features=features_of(found),
                predictions={code: placed(text, found, model, code) for code in LANGUAGES},
            )


def _make_way(db: Session) -> None:
    """An import takes many minutes, so its rest goes behind whatever was queued meanwhile."""
    now = utc_now()
    rest = update(Job).filter_by(task=predict.name, state=JobState.WAITING)
    db.execute(rest.where(Job.due_at.between(now - _HEAD_START, now)).values(due_at=now))
    db.commit()


def _is_superseded(version: MazeVersion) -> bool:
    return version.is_draft and version is not version.maze.versions[-1]


def _unsurveyed(db: Session, course: Course) -> list[MazeVersion]:
    published = [version for maze in mazes_of(db, course) if (version := maze.published)]
    return [each for each in published if not (each.assessment and each.assessment.survey)]
