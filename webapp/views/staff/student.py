"""One student's mazes, marks and dates, and what a teacher can change about them."""

from flask import Blueprint, abort, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from msgspec import structs
from sqlalchemy import select
from sqlalchemy.orm import joinedload

from grading.ladder import progress
from grading.rules import FULL_MARK
from webapp import dealing, typed
from webapp.access import teacher_of, visible_student
from webapp.context import db, services, user
from webapp.forms import Form
from webapp.models import Assignment, AuditEntry, Member, utc_now
from webapp.running import extensions, interventions
from webapp.standing import works_of

blueprint = Blueprint(
    "student", __name__, url_prefix="/courses/<slug>/staff/students/<id:member_id>"
)

_ENTRIES_SHOWN = 20


@blueprint.get("")
def overview(slug: str, member_id: int) -> ResponseReturnValue:
    return _page(visible_student(slug, member_id), Form({}))


@blueprint.post("/mazes/<id:assignment_id>")
def change_maze(slug: str, member_id: int, assignment_id: int) -> ResponseReturnValue:
    teacher_of(slug)
    student, assignment = visible_student(slug, member_id), db().get(Assignment, assignment_id)
    if not assignment or assignment.member is not student:
        abort(404)
    form = Form(request.form.to_dict() | {"about": f"maze-{assignment_id}"})
    reason, action = form.read("reason", typed.reason), form.typed.get("action")
    mark = form.read("mark", typed.thousandths, FULL_MARK) if action == "override" else None
    if assignment.replaced_at:
        flash(_("That maze has already been replaced."), "bad")
        return _back(student)
    if not reason or form.errors or action not in ("override", "undo", "deal"):
        return _page(student, form), 422
    if action == "deal":
        difficulty = request.form.get("difficulty", assignment.difficulty, int)
        try:
            interventions.deal_another(
                db(), services().sandboxes, user(), assignment, difficulty, reason
            )
        except (dealing.NoMaze, dealing.NotOnOffer):
            db().rollback()
            form.errors["difficulty"] = _("There is no other maze to deal at that difficulty.")
            return _page(student, form), 422
    else:
        interventions.override(db(), user(), assignment, mark, reason)
    db().commit()
    flash(_("Saved. The student sees it at once."))
    return _back(student)


@blueprint.post("/mazes")
def mark_undealt(slug: str, member_id: int) -> ResponseReturnValue:
    """A mark belongs to a maze, so one is dealt for it."""
    course, student = teacher_of(slug).course, visible_student(slug, member_id)
    form = Form(request.form.to_dict() | {"about": f"undealt-{request.form.get('stage')}"})
    stages = {stage.number: stage for stage in course.ladder.stages}
    stage = form.read("stage", typed.one_of, stages) or abort(400)
    slot = form.read("slot", typed.whole, 1, stage.mazes) or abort(400)
    difficulty = form.read("difficulty", typed.one_of, {each: each for each in stage.worth})
    reason, mark = (
        form.read("reason", typed.reason),
        form.read("mark", typed.thousandths, FULL_MARK),
    )
    if not reason or mark is None or difficulty is None:
        return _page(student, form), 422
    try:
        dealt = dealing.deal_by_staff(db(), services().sandboxes, student, stage, slot, difficulty)
    except dealing.NoMaze:
        db().rollback()
        form.errors["mark"] = _("The course has no maze to deal there.")
        return _page(student, form), 422
    interventions.override(db(), user(), dealt, mark, reason)
    db().commit()
    flash(_("Saved. The student sees it at once."))
    return _back(student)


@blueprint.post("/withdraw")
def withdraw(slug: str, member_id: int) -> ResponseReturnValue:
    teacher_of(slug)
    student, stage = visible_student(slug, member_id), request.form.get("stage", -1, int)
    form = Form(request.form.to_dict() | {"about": f"stage-{stage}"})
    if not (reason := form.read("reason", typed.reason)):
        return _page(student, form), 422
    if stage in (student.allowances or {}):
        extensions.withdraw(db(), user(), student, stage, reason)
        db().commit()
    flash(_("The course's own dates apply again."))
    return _back(student)


def _back(student: Member) -> ResponseReturnValue:
    return redirect(url_for(".overview", slug=student.course.slug, member_id=student.id))


def _page(student: Member, form: Form) -> str:
    works, now, course = works_of(db(), student), utc_now(), student.course
    standing = progress(student.ladder, works, now)
    dealt = select(Assignment).filter_by(member=student).options(joinedload(Assignment.version))
    entries = select(AuditEntry).filter_by(about=student).order_by(AuditEntry.id.desc())
    at_stake = {
        stage: standing.points
        - progress(course.ladder.allowing(extensions.without(student, stage)), works, now).points
        for stage in student.allowances or ()
    }
    if_dealt_again = {
        work.id: progress(
            student.ladder, [*works, structs.replace(work, attempts=[], override=None)], now
        )
        for work in works
    }
    return render_template(
        "staff/student.html",
        course=course,
        student=student,
        teaches=g.member.role == "teacher",
        progress=standing,
        assignments={each.id: each for each in db().scalars(dealt.order_by(Assignment.id))},
        at_stake=at_stake,
        if_dealt_again=if_dealt_again,
        entries=db().scalars(entries.limit(_ENTRIES_SHOWN)).all(),
        form=form,
    )
