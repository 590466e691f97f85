"""Setting timed exams, and seeing how they stand."""

from datetime import timedelta
from typing import Any

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from msgspec import structs
from sqlalchemy import select

from grading.course import Stage
from webapp import audit, typed
from webapp.access import teacher_of
from webapp.authoring.predicting import check_now
from webapp.context import db, user
from webapp.dealing import exam_maze
from webapp.digests import digest
from webapp.forms import Form
from webapp.languages import N_
from webapp.models import Assignment, Course, Member, utc_now
from webapp.playing import own_sandbox
from webapp.presentation import mark, story_of
from webapp.running import changes, exams, extensions
from webapp.running.dealt import StillDealt
from webapp.running.fields import MOST_POINTS
from webapp.standing import students_of

blueprint = Blueprint("exams", __name__, url_prefix="/courses/<slug>/staff/exams")

_USUAL = {"minutes": "90", "like": "3", "difficulty": "2", "points": "2"}
_MOST_MINUTES = 7 * 24 * 60


@blueprint.get("")
def overview(slug: str) -> ResponseReturnValue:
    course = teacher_of(slug).course
    old = exams.exams_of(course).get(request.args.get("change", -1, int))
    if not old:
        return _page(course, Form(_USUAL | {"number": str(exams.next_number(course))}))
    texts = _texts(old, course) | {"number": str(old.number), "was": _fingerprint(old)}
    return _page(course, Form(texts))


@blueprint.post("")
def save(slug: str) -> ResponseReturnValue:
    course, form = teacher_of(slug).course, Form(request.form)
    number = request.form.get("number", -1, int)
    old, removing = exams.exams_of(course).get(number), "remove" in request.form
    number = number if old else exams.next_number(course)
    stage = None if removing else _read(form, course, old, number)
    if form.typed.get("was", "") != _fingerprint(old):
        form.errors["opens"] = _(
            "Someone else has just changed the exams. Check them, and save again."
        )
        form.typed |= {"was": _fingerprint(old), "number": str(number)}
    if form.errors:
        return _page(course, form), 422
    new = exams.with_exam(course.settings, number, stage)
    try:
        if old and request.form.get("reviewed") != digest(new):
            review = changes.review(db(), course, new)
            if review.touches_students:
                return _page(course, form, review)
        if stage and stage.maze and stage.maze != (old and old.maze):
            maze = exams.mazes_on_offer(db(), course).get(stage.maze) or abort(409)
            exams.reserve(maze, stage)
            audit.record(
                db(), user(), course, N_("Set an exam on the maze %(maze)s"), maze=maze.name
            )
        if not changes.save(db(), user(), course, new):
            db().rollback()
            return save(slug)
    except StillDealt as error:
        db().rollback()
        form.errors["difficulty"] = changes.why_kept(error)
        return _page(course, form), 422
    if stage:
        message = N_(
            "Set an exam (stage %(stage)s) for %(opens)s: %(minutes)s minutes, like stage %(like)s"
            " at difficulty %(difficulty)s, for %(points)s points"
        )
        details = _texts(stage, course) | {"opens": typed.dated(stage.opens, new.time_zone)}
        audit.record(db(), user(), course, message, about=None, reason="", stage=number, **details)
        exams.prepare_exam.start(db(), course.id, course=course.id, number=number)
    elif old:
        extensions.forget(db(), course, number)
        audit.record(db(), user(), course, N_("Removed an exam (stage %(stage)s)"), stage=number)
    db().commit()
    flash(_("The exam is set, and students see its date.") if stage else _("The exam is removed."))
    return redirect(url_for(".overview", slug=slug))


def _read(form: Form, course: Course, old: Stage | None, number: int) -> Stage | None:
    opens = form.read("opens", typed.moment, course.settings.time_zone)
    minutes = form.read("minutes", typed.whole, 1, _MOST_MINUTES)
    like, difficulty = (
        form.read("like", typed.whole, 1, 4),
        form.read("difficulty", typed.whole, 1, 5),
    )
    points = form.read("points", typed.thousandths, MOST_POINTS)
    maze = form.read_if_given("maze", typed.one_of, exams.mazes_on_offer(db(), course))
    is_new = maze and maze.name != (old and old.maze)
    if maze and is_new and check_now(db(), own_sandbox, maze.versions[-1]).errors:
        form.errors["maze"] = _("It has errors. Mend them in the editor first.")
    if not (opens and minutes and like and difficulty) or points is None:
        return None
    if not old and opens + timedelta(minutes=minutes) < utc_now():
        form.errors["opens"] = _("That exam would be over already.")
    stage = exams.planned(old, number, opens, minutes, like, {difficulty: points})
    return structs.replace(stage, maze=maze.name if maze else None)


def _texts(stage: Stage, course: Course) -> dict[str, str]:
    difficulty, points = next(iter(stage.worth.items()))
    length = stage.closes - stage.opens if stage.opens and stage.closes else timedelta()
    return {
        "opens": typed.on_the_clock(stage.opens, course.settings.time_zone),
        "minutes": str(length // timedelta(minutes=1)),
        "like": str(stage.exam_of),
        "difficulty": str(difficulty),
        "points": mark(points),
        "maze": stage.maze or "",
    }


def _fingerprint(stage: Stage | None) -> str:
    return digest(stage) if stage else ""


def _state(stage: Stage, course: Course, students: list[Member]) -> dict[str, Any]:
    dealt = select(Assignment.member_id, Assignment.submissions.any()).filter_by(stage=stage.number)
    ids = {student.id for student in students}
    begun = {
        id: submitted for id, submitted in db().execute(dealt.order_by(Assignment.id)) if id in ids
    }
    return {
        **_texts(stage, course),
        "stage": stage,
        "own_maze": exam_maze(db(), course, stage),
        "job": exams.prepare_exam.job(db(), course=course.id, number=stage.number),
        "unprepared": len(exams.unprepared(db(), students, stage)),
        "begun": len(begun),
        "submitted": sum(begun.values()),
        "own_dates": sum(stage.number in (student.allowances or ()) for student in students),
    }


def _page(course: Course, form: Form, review: changes.Review | None = None) -> str:
    students, mazes = students_of(db(), course), exams.mazes_on_offer(db(), course)
    return render_template(
        "staff/exams.html",
        course=course,
        students=len(students),
        exams=[_state(stage, course, students) for stage in exams.exams_of(course).values()],
        mazes={name: story_of(maze.versions[-1]).title for name, maze in mazes.items()},
        form=form,
        review=review,
    )
