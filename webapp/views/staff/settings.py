"""The form of a course's settings. Nothing is saved until its effects have been shown."""

import msgspec
from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from grading.course import PRESETS
from plman.documents import from_json
from webapp.access import teacher_of
from webapp.context import db, user
from webapp.digests import digest
from webapp.forms import Form
from webapp.models import Course, CourseSettings
from webapp.running import changes, fields
from webapp.running.dealt import StillDealt

blueprint = Blueprint("settings", __name__, url_prefix="/courses/<slug>/staff/settings")


@blueprint.get("")
def edit(slug: str) -> ResponseReturnValue:
    course = teacher_of(slug).course
    return _page(course, Form(fields.texts_of(course.settings)))


@blueprint.post("")
def change(slug: str) -> ResponseReturnValue:
    course, form = teacher_of(slug).course, Form(request.form)
    shown = from_json(request.form["shown"], CourseSettings)
    new = fields.edited(course.settings, shown, form)
    if not new:
        return _page(course, _brought_up_to_date(form, shown, course.settings)), 422
    if preset := PRESETS.get(request.form.get("preset", "")):
        new = msgspec.structs.replace(new, ladder=new.ladder.under(preset))
    if new == course.settings:
        flash(_("Nothing has changed."))
        return redirect(url_for(".edit", slug=slug))
    try:
        if request.form.get("reviewed") != digest(new):
            typed = fields.texts_of(new, course.settings.time_zone)
            return _page(course, Form(typed), changes.review(db(), course, new))
        if not changes.save(db(), user(), course, new):
            db().rollback()
            return change(slug)
    except StillDealt as error:
        db().rollback()
        form = Form(fields.texts_of(new, course.settings.time_zone))
        form.errors[f"{error.stage}.mazes"] = changes.why_kept(error)
        return _page(course, form), 422
    db().commit()
    flash(_("The settings are saved, and apply at once."))
    return redirect(url_for(".edit", slug=slug))


def _brought_up_to_date(form: Form, shown: CourseSettings, settings: CourseSettings) -> Form:
    """What was typed, over what is saved now. Sending it again replaces another's change."""
    was = fields.texts_of(shown)
    typed = {name: form.typed.get(name, "") for name in was}
    form.typed = fields.texts_of(settings) | {n: t for n, t in typed.items() if t != was[n]}
    return form


def _page(course: Course, form: Form, review: changes.Review | None = None) -> str:
    return render_template(
        "staff/settings.html",
        course=course,
        form=form,
        review=review,
        shown=msgspec.json.encode(course.settings).decode(),
        stages=fields.columns(course.ladder),
        labels={key: _(f.label) for key, f in fields.fields(course.settings.time_zone).items()},
        names=fields.values_of(course.settings),
        zones=fields.zones(course.settings.time_zone),
    )
