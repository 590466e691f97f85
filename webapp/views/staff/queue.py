"""What waits to be marked, what could not be, and who is there to do it."""

from datetime import timedelta
from statistics import median
from typing import Any

from flask import Blueprint, abort, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from sqlalchemy import Select, exists, false, func, or_, select, update
from sqlalchemy.orm import aliased, contains_eager

from webapp import audit
from webapp.access import staff_of, teacher_of
from webapp.context import db, user
from webapp.languages import N_
from webapp.marking import with_authors
from webapp.models import (
    Assignment,
    Grading,
    GradingState,
    Job,
    JobState,
    MazeVersion,
    Member,
    Role,
    Submission,
    utc_now,
)
from webapp.operations.health import live_workers
from webapp.paging import page_of
from webapp.standing import touch

blueprint = Blueprint("queue", __name__, url_prefix="/courses/<slug>/staff/queue")

_RECENT = timedelta(hours=1)
_ROWS = 25


@blueprint.get("")
def queue(slug: str) -> ResponseReturnValue:
    viewer, now = staff_of(slug), utc_now()
    waiting = _seen_by(viewer, func.count(), func.min(Submission.received_at))
    count, oldest = db().execute(waiting.where(Grading.state == GradingState.WAITING)).one()
    recent = _seen_by(viewer, Submission.received_at, Grading.finished_at).where(
        Grading.state == GradingState.DONE,
        Grading.due_at > now - _RECENT,
        Submission.received_at > now - _RECENT,
        Grading.finished_at.is_not(None),
    )
    waits = sorted((end - start).total_seconds() for start, end in db().execute(recent))
    failed = failed_count(viewer)
    page = page_of(failed, _ROWS)
    assignment = contains_eager(Grading.submission).contains_eager(Submission.assignment)
    failures = _failed(viewer, Grading).options(
        assignment.contains_eager(Assignment.member).joinedload(Member.user),
        assignment.joinedload(Assignment.version).joinedload(MazeVersion.maze),
    )
    return render_template(
        "staff/queue.html",
        course=viewer.course,
        now=now,
        waiting=count,
        oldest=oldest,
        marked=len(waits),
        usual_wait=waits and median(waits),
        long_wait=waits and waits[len(waits) * 95 // 100],
        failed=failed,
        failures=db().scalars(failures.order_by(Grading.id).slice(page.rows.start, page.rows.stop)),
        page=page,
        workers=live_workers(db()),
        jobs=_jobs(viewer) if viewer.role is Role.TEACHER else None,
    )


@blueprint.post("/retry")
def retry(slug: str) -> ResponseReturnValue:
    """Queue again what could not be marked. Each keeps its time of receipt."""
    viewer = staff_of(slug)
    touch(db(), _failed(viewer, Member.id).correlate(None))
    again = update(Grading).where(Grading.id.in_(_failed(viewer, Grading.id).correlate(None)))
    again = again.values(state=GradingState.WAITING, **_afresh())
    if count := len(db().scalars(again.returning(Grading.id)).all()):
        message = N_("Queued failed submissions again: %(count)s")
        audit.record(db(), user(), viewer.course, message, count=count)
        flash(_("They are in the queue again."))
    db().commit()
    return redirect(url_for(".queue", slug=slug))


@blueprint.post("/jobs/<id:job_id>/retry")
def retry_job(slug: str, job_id: int) -> ResponseReturnValue:
    viewer = teacher_of(slug)
    job = db().scalar(_jobs_of(viewer).filter_by(id=job_id)) or abort(404)
    if job.state is JobState.FAILED:
        again = update(Job).filter_by(id=job.id, state=JobState.FAILED)
        db().execute(again.values(state=JobState.WAITING, progress=0.0, **_afresh()))
        audit.record(db(), user(), viewer.course, N_("Ran the job %(task)s again"), task=job.task)
        db().commit()
    return redirect(url_for(".queue", slug=slug))


@blueprint.app_template_global("failed_submissions")
def failed_count(viewer: Member) -> int:
    return int(db().scalars(_failed(viewer, func.count())).one())


def _afresh() -> dict[str, Any]:
    return {"tries": 0, "stops": 0, "due_at": utc_now(), "fault": None, "finished_at": None}


def _seen_by(viewer: Member, *columns: Any) -> Select[*tuple[Any, ...]]:
    """Of the gradings that `Member.may_see` opens to the viewer."""
    rows = with_authors(select(*columns).select_from(Grading))
    # `+ 0` makes SQLite start from the few gradings in that state, not from the whole course.
    rows = rows.where(Member.course_id + 0 == viewer.course_id)
    if viewer.role is Role.TEACHER:
        return rows
    groups = [group.id for group in viewer.assists]
    assisted = (Member.role == Role.STUDENT) & Member.group_id.in_(groups)
    return rows.where(or_(Member.id == viewer.id, assisted))


def _failed(viewer: Member, *columns: Any) -> Select[*tuple[Any, ...]]:
    """Those that no regrade or new maze has replaced."""
    later = aliased(Grading)
    replaced = exists().where(later.submission_id == Grading.submission_id, later.id > Grading.id)
    failed = _seen_by(viewer, *columns).where(Grading.state == GradingState.FAILED)
    return failed.where(~replaced, Assignment.replaced_at.is_(None))


def _jobs_of(viewer: Member) -> Select[Job]:
    """An administrator also sees those of the whole site, such as mail."""
    of_the_site = Job.course_id.is_(None) if user().is_admin else false()
    return select(Job).where(or_(Job.course_id == viewer.course_id, of_the_site))


def _jobs(viewer: Member) -> list[Job]:
    """Failed ones first, then those that run or wait, then the latest to finish."""
    own = _jobs_of(viewer)
    order = Job.state != JobState.FAILED, Job.state != JobState.WAITING, Job.lease.is_(None)
    return list(db().scalars(own.order_by(*order, Job.due_at.desc()).limit(_ROWS)))
