"""Extensions, extra time and sittings, for many students at once."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from grading.course import Allowance, Stage
from webapp import typed
from webapp.access import teacher_of
from webapp.collation import folded
from webapp.context import db, user
from webapp.forms import Form
from webapp.models import Course, Member, utc_now
from webapp.paging import page_of
from webapp.people.groups import in_order
from webapp.running import extensions
from webapp.standing import students_of

blueprint = Blueprint("extensions", __name__, url_prefix="/courses/<slug>/staff/extensions")

_MOST_EXTRA_MINUTES = 7 * 24 * 60
_NAMES_IN_AN_ERROR = 10


@blueprint.get("")
def overview(slug: str) -> ResponseReturnValue:
    return _page(teacher_of(slug).course, Form(request.args))


@blueprint.post("")
def grant(slug: str) -> ResponseReturnValue:
    course, form = teacher_of(slug).course, Form(request.form)
    chosen, reason = _chosen(course, form), form.read("reason", typed.reason)
    stage = form.read("stage", typed.one_of, _with_deadlines(course))
    allowance = stage and _allowance(form, stage, chosen, course.settings.time_zone)
    if form.errors or not (stage and allowance and reason):
        return _page(course, form), 422
    extensions.grant(db(), user(), chosen, stage, allowance, reason)
    db().commit()
    flash(_("Students who now have these dates, or better: %(n)d.", n=len(chosen)))
    return redirect(url_for(".overview", slug=slug, stage=stage.number))


def _with_deadlines(course: Course) -> dict[int, Stage]:
    return {stage.number: stage for stage in course.ladder.stages if stage.closes}


def _chosen(course: Course, form: Form) -> list[Member]:
    students = students_of(db(), course)
    pasted, unknown = extensions.named_in(form.typed.get("ids", ""), students)
    picked = {*request.values.getlist("student", int), *(student.id for student in pasted)}
    groups = set(request.values.getlist("group", int))
    chosen = [each for each in students if each.id in picked or each.group_id in groups]
    if unknown:
        form.errors["ids"] = _("No student here has these ids: %(ids)s", ids=_some(unknown))
    elif not chosen:
        form.errors["ids"] = _("Pick some groups or students, or paste their ids.")
    return chosen


def _allowance(form: Form, stage: Stage, chosen: list[Member], zone: str) -> Allowance:
    until = form.read_if_given("until", typed.moment, zone)
    minutes = form.read_if_given("minutes", typed.whole, 1, _MOST_EXTRA_MINUTES)
    sitting = form.read_if_given("sitting", typed.moment, zone)
    if not (until or minutes or sitting or form.errors.keys() & {"minutes", "sitting"}):
        form.errors.setdefault("until", _("Give a new deadline, or extra minutes."))
    if until and not stage.is_late(until):
        form.errors["until"] = _("That is no later than the deadline that everyone has.")
    if sitting and not stage.exam:
        form.errors["sitting"] = _("Only an exam has sittings.")
    elif sitting and stage.allowing(Allowance(sitting=sitting)).is_late(utc_now()):
        form.errors["sitting"] = _("That exam would be over already.")
    elif sitting and (begun := extensions.have_begun(db(), chosen, stage)):
        names = _some([student.user.name for student in begun])
        form.errors["sitting"] = _("These have begun the exam already: %(names)s", names=names)
    return Allowance(until, minutes or 0, sitting)


def _some(names: list[str]) -> str:
    shown = "; ".join(name[:60] for name in names[:_NAMES_IN_AN_ERROR])
    return shown + ("…" if len(names) > _NAMES_IN_AN_ERROR else "")


def _page(course: Course, form: Form) -> str:
    students = sorted(students_of(db(), course), key=lambda student: folded(student.user.name))
    stages = {stage.number: stage for stage in course.ladder.stages}
    granted = [
        (student, stages[number], allowance)
        for student in students
        for number, allowance in sorted((student.allowances or {}).items())
        if number in stages
    ]
    page = page_of(len(granted))
    return render_template(
        "staff/extensions.html",
        course=course,
        form=form,
        stages=_with_deadlines(course),
        students=students,
        groups=in_order(student.group for student in students),
        ticked={name: set(request.values.getlist(name, int)) for name in ("group", "student")},
        granted=granted[page.rows],
        page=page,
    )
