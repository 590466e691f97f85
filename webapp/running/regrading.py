"""The background work of a regrade, a few seconds at a time, so that other slow jobs get a turn.

Submissions are played again into `RegradeResult` rows. Applying one adds a `Grading`, in the
transaction that strikes the result off, so a step that is repeated does nothing twice.
"""

import time
from collections import defaultdict
from collections.abc import Callable
from datetime import datetime

from msgspec import structs
from sqlalchemy import ColumnElement, Select, delete, func, select, update
from sqlalchemy.orm import Session, joinedload

from grading.ladder import Attempt, Work, progress
from plman.errors import MazeError
from webapp.assessing import ALL_OF_A_PAPER, assess, paper_of
from webapp.jobs import Lane, Run, task
from webapp.models import (
    Assignment,
    Grading,
    GradingState,
    MazeVersion,
    Member,
    Submission,
    utc_now,
)
from webapp.models.regrades import Regrade, RegradeEffect, RegradeResult, RegradeState
from webapp.standing import progress_of_all, students_of, touch

SECONDS_AT_A_TIME = 5
ROWS_AT_A_TIME = 300


def covered(regrade: Regrade) -> list[ColumnElement[bool]]:
    """Conditions on `Assignment`."""
    members = select(Member.id).filter_by(course_id=regrade.course_id)
    which: list[ColumnElement[bool]] = [
        Assignment.member_id.in_(members),
        Assignment.replaced_at.is_(None),
    ]
    if regrade.stage is not None:
        which.append(Assignment.stage == regrade.stage)
    if regrade.maze_id is not None:
        versions = select(MazeVersion.id).filter_by(maze_id=regrade.maze_id)
        which.append(Assignment.version_id.in_(versions))
    return which


def counts(db: Session, regrade: Regrade) -> tuple[int, int]:
    """How many submissions have been played again, and how many it covers."""
    played = select(func.count(RegradeResult.id)).filter_by(regrade_id=regrade.id)
    total = _submissions(regrade).with_only_columns(func.count(Submission.id))
    return db.scalar(played) or 0, db.scalar(total) or 0


@task("regrade", Lane.SLOW)
def regrade_step(run: Run, regrade_id: int) -> None:
    with run.installation.session() as db:
        regrade = db.get_one(Regrade, regrade_id)
        state = regrade.state
        if state is RegradeState.READY:
            return
        if state in (RegradeState.APPLIED, RegradeState.DISCARDED):
            for table in (RegradeResult, RegradeEffect):
                db.execute(delete(table).filter_by(regrade_id=regrade_id))
        elif _play_some(run, db, regrade) or (
            state is RegradeState.APPLYING and _apply_some(db, regrade)
        ):
            regrade_step.start(db, regrade.course_id, regrade_id=regrade_id)
        elif state is RegradeState.APPLYING:
            regrade.state = RegradeState.APPLIED
            regrade_step.start(db, regrade.course_id, regrade_id=regrade_id)
        else:
            effects = _effects(db, regrade)
            # A teacher may have discarded it meanwhile.
            playing = update(Regrade).filter_by(id=regrade_id, state=RegradeState.PLAYING)
            if db.scalar(playing.values(state=RegradeState.READY).returning(Regrade.id)):
                db.add_all(effects)
        db.commit()


def _submissions(regrade: Regrade) -> Select[Submission]:
    in_time = Submission.id <= regrade.last_submission
    return select(Submission).join(Assignment).where(*covered(regrade), in_time)


def _play_some(run: Run, db: Session, regrade: Regrade) -> bool:
    """Whether any were left to play."""
    played, total = counts(db, regrade)
    run.report(played / max(1, total))
    done = select(RegradeResult.id).filter_by(regrade_id=regrade.id, submission_id=Submission.id)
    left = _submissions(regrade).where(~done.exists()).order_by(Submission.id)
    papers = left.limit(ROWS_AT_A_TIME).options(*ALL_OF_A_PAPER)
    results, stop = [], time.monotonic() + SECONDS_AT_A_TIME
    for submission in db.scalars(papers).all():
        results.append(_played(run, db, regrade, submission))
        if time.monotonic() > stop:
            break
    db.add_all(results)
    return bool(results)


def _played(run: Run, db: Session, regrade: Regrade, submission: Submission) -> RegradeResult:
    basis, assignment, old = regrade.basis, submission.assignment, submission.grading
    version_id = basis.versions.get(assignment.version_id, assignment.version_id)
    paper = paper_of(submission, db.get_one(MazeVersion, version_id))._replace(
        rules=basis.rules[assignment.stage], original_folder=basis.original_folder
    )
    db.commit()  # frees the connection
    row = RegradeResult(
        regrade_id=regrade.id, submission_id=submission.id, version_id=version_id, old_mark=old.mark
    )
    try:
        result = assess(run.sandboxes, paper)
    except MazeError as error:
        row.fault = str(error)
        return row
    row.mark, row.clauses = result.mark, result.clauses
    if (old.mark, old.version_id or assignment.version_id) != (result.mark, version_id):
        row.grade = result.grade
    return row


def _apply_some(db: Session, regrade: Regrade) -> bool:
    """Whether any were left to apply."""
    left = select(RegradeResult).filter_by(regrade_id=regrade.id)
    left = left.where(RegradeResult.grade.is_not(None)).order_by(RegradeResult.id)
    loading = joinedload(RegradeResult.submission).joinedload(Submission.assignment)
    some = left.limit(ROWS_AT_A_TIME).with_only_columns(RegradeResult.submission_id)
    # First, so that no mark can land between reading the old one and adding the new.
    touch(db, select(Assignment.member_id).join(Submission).where(Submission.id.in_(some)))
    results = db.scalars(left.limit(ROWS_AT_A_TIME).options(loading)).all()
    for result in results:
        grade, result.grade, old = result.grade, None, result.submission.grading
        if not regrade.lowers and (old.mark or 0) > (result.mark or 0):
            continue
        # One that never got a mark is finished, so that it no longer shows as waiting or failed.
        new = old if old.mark is None else Grading(submission_id=result.submission_id)
        new.state, new.finished_at, new.fault = GradingState.DONE, utc_now(), None
        new.version_id, new.grade = result.version_id, grade
        new.mark, new.clauses = result.mark, result.clauses
        db.add(new)
    return bool(results)


def _effects(db: Session, regrade: Regrade) -> list[RegradeEffect]:
    marks: defaultdict[int, dict[datetime, int]] = defaultdict(dict)
    remarked = set()
    for member_id, assignment_id, received, mark in db.execute(
        select(Assignment.member_id, Assignment.id, Submission.received_at, RegradeResult.mark)
        .join_from(Assignment, Submission)
        .join(RegradeResult)
        .where(RegradeResult.regrade_id == regrade.id, RegradeResult.grade.is_not(None))
    ):
        marks[assignment_id][received] = mark or 0
        remarked.add(member_id)
    students = [each for each in students_of(db, regrade.course) if each.id in remarked]
    standings, now, effects = progress_of_all(db, regrade.course, students), utc_now(), []
    for student in students:
        before = standings[student.id]
        raised, replaced = (
            progress(student.ladder, [_remarked(w, marks[w.id], pick) for w in before.works()], now)
            for pick in (max, lambda _old, new: new)
        )
        effect = RegradeEffect(regrade_id=regrade.id, member_id=student.id, before=before.points)
        effect.raised, effect.replaced = raised.points, replaced.points
        effect.relocked = replaced.locks_what_was_open(before)
        if effect.relocked or len({effect.before, effect.raised, effect.replaced}) > 1:
            effects.append(effect)
    return effects


def _remarked(work: Work, marks: dict[datetime, int], pick: Callable[[int, int], int]) -> Work:
    old = {attempt.received: attempt.mark or 0 for attempt in work.attempts}
    kept = [attempt for attempt in work.attempts if attempt.received not in marks]
    new = [Attempt(at, pick(old.get(at, 0), mark)) for at, mark in marks.items()]
    return structs.replace(work, attempts=sorted(kept + new, key=lambda each: each.received))
