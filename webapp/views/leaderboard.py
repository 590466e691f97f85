"""Students and lab groups by their points."""

from collections import defaultdict

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from webapp.access import member_of
from webapp.context import db
from webapp.marks.leaderboard import Place, ranked, shown_students
from webapp.models import LabGroup

blueprint = Blueprint("leaderboard", __name__)

_ROWS, _ROWS_ON_A_PROJECTOR = 50, 15


@blueprint.get("/courses/<slug>/leaderboard")
def leaderboard(slug: str) -> ResponseReturnValue:
    member = member_of(slug)
    if not member.course.settings.leaderboard:
        abort(404)
    students = shown_students(db(), member)
    points: defaultdict[int | None, list[int]] = defaultdict(list)
    for student in students:
        points[student.group_id].append(student.points)
    labs = db().execute(select(LabGroup.id, LabGroup.name).filter_by(course_id=member.course_id))
    groups = [
        Place(id, name, sum(points[id]) // len(points[id])) for id, name in labs if points[id]
    ]
    chosen = request.args.get("group", type=int)
    group = next((each for each in groups if each.id == chosen), None)
    students = ranked([each for each in students if not group or each.group_id == group.id])
    projector = "projector" in request.args
    rows = _ROWS_ON_A_PROJECTOR if projector else _ROWS
    return render_template(
        "leaderboard.html",
        course=member.course,
        projector=projector,
        group=group,
        groups=ranked(groups),
        students=students[:rows]
        + [place for place in students[rows:] if place.id == member.id and not projector],
    )
