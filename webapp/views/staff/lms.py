"""The LMS courses that lead here, and how the sending of their marks is going."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from sqlalchemy import func, select

from webapp import audit, typed
from webapp.access import teacher_of
from webapp.collation import folded
from webapp.context import db
from webapp.forms import Form
from webapp.languages import N_
from webapp.lti import linking, passback
from webapp.marks.totals import full_marks, total_of
from webapp.models import Course, LmsCourse, LmsSeat, Member, Platform, Role
from webapp.objections import Objection
from webapp.presentation import mark
from webapp.standing import progress_of_all, students_of

blueprint = Blueprint("lms", __name__, url_prefix="/courses/<slug>/staff/lms")

_HIGHEST_MAXIMUM = 999_000


@blueprint.app_template_global()
def unsent_marks(course: Course) -> int:
    """How many the LMS has refused, or could not be reached for."""
    failing = select(func.count()).select_from(LmsSeat).join(Member)
    ours = failing.filter_by(course_id=course.id, role=Role.STUDENT)
    return db().scalar(ours.where(LmsSeat.fault.is_not(None))) or 0


@blueprint.get("")
def status(slug: str) -> ResponseReturnValue:
    return _page(teacher_of(slug).course, {})


@blueprint.post("/<id:lms_course_id>")
def change(slug: str, lms_course_id: int) -> ResponseReturnValue:
    teacher, linked = teacher_of(slug), db().get(LmsCourse, lms_course_id)
    if not linked or linked.course is not teacher.course:
        abort(404)
    match request.form.get("action"):
        case "save":
            form = Form(request.form)
            out_of = form.read_if_given("out_of", _maximum)
            if form.errors:
                return _page(teacher.course, {linked.id: form}), 422
            linked.out_of, linked.enrols = out_of, "enrols" in request.form
            message = N_("Changed the link to %(title)s: marks are out of %(most)s")
            most = mark(passback.maximum(linked))
            audit.record(db(), teacher.user, teacher.course, message, title=linked.title, most=most)
            flash(_("Saved."))
        case "send":
            passback.send_again(db(), linked)
            flash(_("Every mark is being sent again."))
        case "unlink":
            linking.unlink(db(), teacher, linked)
            flash(_("Unlinked. The LMS keeps the marks that it has."))
        case _other:
            abort(400)
    db().commit()
    return redirect(url_for(".status", slug=slug))


def _maximum(text: str) -> int:
    if not (points := typed.thousandths(text, _HIGHEST_MAXIMUM)):
        raise Objection(N_("It must be more than 0."))
    return points


def _page(course: Course, refused: dict[int, Form]) -> str:
    links = db().scalars(select(LmsCourse).filter_by(course=course).order_by(LmsCourse.id)).all()
    students = students_of(db(), course) if links else []
    outboxes = {linked.id: passback.outbox(db(), linked) for linked in links}
    seated = {entry.seat.member_id for entries in outboxes.values() for entry in entries}
    absent = [student for student in students if student.id not in seated]
    progress = progress_of_all(db(), course, absent)
    unreachable = [each for each in absent if total_of(progress[each.id]) is not None]
    return render_template(
        "staff/lms.html",
        course=course,
        links=links,
        outboxes=outboxes,
        forms={linked.id: _form(linked) for linked in links} | refused,
        maximum=passback.maximum,
        full_marks=full_marks(course.ladder),
        unreachable=sorted(unreachable, key=lambda student: folded(student.user.name)),
        has_platform=db().scalar(select(Platform.id).limit(1)) is not None,
    )


def _form(linked: LmsCourse) -> Form:
    out_of = mark(linked.out_of) if linked.out_of else ""
    return Form({"out_of": out_of, "enrols": "on" if linked.enrols else ""})
