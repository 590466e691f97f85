"""What a course's forecast learns from."""

from collections import Counter
from collections.abc import Callable
from datetime import date
from typing import TypeVar

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from plman import tables
from plman.wording import message
from webapp import audit, typed
from webapp.access import accepts_upload, teacher_of
from webapp.context import db, user
from webapp.forms import Form
from webapp.languages import N_, language
from webapp.learners.forecast import setup
from webapp.learners.forecast.weekly import forecast_course
from webapp.models import Course, PastCohort
from webapp.objections import Objection
from webapp.presentation import mark

Table = TypeVar("Table")

blueprint = Blueprint("forecast_setup", __name__, url_prefix="/courses/<slug>/staff/forecast/setup")

_MOST_POINTS = 1_000_000
_LONGEST_NAME = 80


@blueprint.get("")
def show(slug: str) -> ResponseReturnValue:
    return _page(teacher_of(slug).course, Form({}))


@blueprint.post("")
def save(slug: str) -> ResponseReturnValue:
    course, form = teacher_of(slug).course, Form(request.form)
    starts_on = form.read_if_given("starts_on", _day)
    high, middle = (form.read(name, typed.thousandths, _MOST_POINTS) for name in ("high", "middle"))
    if high is not None and middle is not None and high <= middle:
        form.errors["high"] = _("High marks must start above middle ones.")
    if form.errors or high is None or middle is None:
        return _page(course, form), 422
    saved = setup.setup_of(db(), course)
    saved.starts_on, saved.high_from, saved.middle_from = starts_on, high, middle
    db().add(saved)
    return _changed(course, N_("Changed the forecast's start or thresholds"))


@blueprint.post("/courses")
def add_course(slug: str) -> ResponseReturnValue:
    course, form = teacher_of(slug).course, Form(request.form)
    offered = {each.slug: each for each in setup.courses_on_offer(db(), user(), course)}
    if not (past := form.read("course", typed.one_of, offered)):
        return _page(course, form), 422
    cohort = PastCohort(course_id=course.id, source=past, name=past.name, simulated=past.simulated)
    return _add(course, cohort)


@blueprint.post("/files")
@accepts_upload(2 * tables.MOST_BYTES)
def add_files(slug: str) -> ResponseReturnValue:
    from predictor.forecast import files

    course, form = teacher_of(slug).course, Form(request.form)
    name = form.read("name", _name)
    scores = _read(form, "scores", files.read_scores)
    outcomes = _read(form, "outcomes", files.read_outcomes)
    if scores == []:
        form.errors["scores"] = _("There are no scores in this file.")
    if scores and outcomes:
        _read(
            form,
            "outcomes",
            lambda _data: files.check_match(scores, outcomes, "no_student_in_both"),
        )
    if form.errors or not (name and scores and outcomes):
        return _page(course, form), 422
    if strangers := {score.student for score in scores}.difference(outcomes):
        flash(_("Students left out for having scores but no outcome: %(n)d", n=len(strangers)))
    return _add(course, setup.imported(course, name, outcomes, scores))


@blueprint.post("/remove")
def remove(slug: str) -> ResponseReturnValue:
    course, form = teacher_of(slug).course, Form(request.form)
    used = {each.id: each for each in setup.cohorts_of(db(), course)}
    cohort = form.read("cohort", typed.one_of, used) or abort(409)
    db().delete(cohort)
    return _changed(course, N_("Stopped forecasting from %(name)s"), name=cohort.name)


def _add(course: Course, cohort: PastCohort) -> ResponseReturnValue:
    if len(setup.cohorts_of(db(), course)) >= setup.MOST_COHORTS:
        flash(_("A forecast learns from at most %(n)d cohorts.", n=setup.MOST_COHORTS), "bad")
        return _page(course, Form(request.form)), 422
    db().add(cohort)
    return _changed(course, N_("Made the forecast learn from %(name)s"), name=cohort.name)


def _changed(course: Course, what: str, name: str = "") -> ResponseReturnValue:
    setup.revise(db(), course)
    audit.record(db(), user(), course, what, name=name)
    forecast_course.start(db(), course.id, course=course.id)
    db().commit()
    flash(_("Saved."))
    return redirect(url_for(".show", slug=course.slug))


def _page(course: Course, form: Form) -> str:
    from webapp.learners.forecast.history import outcomes_of

    saved = setup.setup_of(db(), course)
    values = {"high": mark(saved.high_from), "middle": mark(saved.middle_from)}
    form.typed = values | {"starts_on": str(saved.starts_on or "")} | form.typed
    cohorts = setup.cohorts_of(db(), course)
    return render_template(
        "staff/forecast/setup.html",
        course=course,
        form=form,
        usual_start=setup.usual_start(db(), course),
        cohorts={each: Counter(outcomes_of(db(), each, saved).values()) for each in cohorts},
        offered={each.slug: each.name for each in setup.courses_on_offer(db(), user(), course)},
        quiet_weeks=setup.QUIET_WEEKS,
    )


def _read(form: Form, name: str, reader: Callable[[bytes], Table]) -> Table | None:
    try:
        return reader(request.files[name].read() if name in request.files else b"")
    except tables.TableError as error:
        form.errors[name] = message(error, language())
        return None


def _day(text: str) -> date:
    try:
        if 2000 <= (day := date.fromisoformat(text)).year < 2200:
            return day
    except ValueError:
        pass
    raise Objection(N_("Give a date, as in 2030-09-09."))


def _name(text: str) -> str:
    if not 0 < len(text) <= _LONGEST_NAME or not text.isprintable():
        raise Objection(N_("Give a name, in at most %(n)d characters."), n=_LONGEST_NAME)
    return text
