"""What teachers and assistants see of their students."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select, update
from sqlalchemy.orm import joinedload

from webapp.access import staff_of
from webapp.context import db, services
from webapp.models import Assignment, Grading, GradingState, Member, Submission, utc_now
from webapp.standing import progress_of_all, students_seen_by, touch

blueprint = Blueprint("gradebook", __name__, url_prefix="/courses/<slug>/staff")


@blueprint.get("")
def students(slug: str) -> ResponseReturnValue:
    viewer = staff_of(slug)
    shown = students_seen_by(db(), viewer)
    shown.sort(key=lambda student: (student.group.name if student.group else "", student.user.name))
    dealt = select(Assignment.member_id, Assignment.stage, Assignment.slot, Assignment.id)
    rows = db().execute(dealt.join(Member).filter_by(course_id=viewer.course_id))
    return render_template(
        "staff/gradebook.html",
        course=viewer.course,
        students=shown,
        progress=progress_of_all(db(), viewer.course, shown),
        assignment_ids={(member, stage, slot): id for member, stage, slot, id in rows},
        failures=_failures(viewer),
    )


@blueprint.post("/retry")
def retry(slug: str) -> ResponseReturnValue:
    """Queue again what could not be marked. Each keeps its time of receipt."""
    failures = _failures(staff_of(slug))
    failed = [grading.id for grading in failures]
    touch(db(), {grading.submission.assignment.member_id for grading in failures})
    db().execute(
        update(Grading)
        .where(Grading.id.in_(failed), Grading.state == GradingState.FAILED)
        .values(state=GradingState.WAITING, tries=0, due_at=utc_now(), fault=None)
    )
    db().commit()
    for grading_id in failed:
        services().marker.ring(grading_id)
    return redirect(url_for(".students", slug=slug))


def _failures(viewer: Member) -> list[Grading]:
    failed = db().scalars(
        select(Grading)
        .filter_by(state=GradingState.FAILED)
        .options(joinedload(Grading.submission).joinedload(Submission.assignment))
    )
    return [grading for grading in failed if viewer.may_see(grading.submission.assignment.member)]
