"""What teachers and assistants see of their students."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from webapp.access import staff_of
from webapp.context import db
from webapp.models import Assignment, Member
from webapp.standing import progress_of_all, students_seen_by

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
    )
