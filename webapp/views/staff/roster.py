"""Previewing and importing a roster."""

import base64
from collections import Counter

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from plman.tables import MOST_BYTES, TableError
from plman.wording import message
from webapp.access import accepts_upload, teacher_of
from webapp.context import db, user
from webapp.forms import Form
from webapp.languages import language
from webapp.models import Course
from webapp.objections import Objection
from webapp.people import enrolling
from webapp.people.roster import read_roster
from webapp.standing import lock_course

blueprint = Blueprint("roster", __name__, url_prefix="/courses/<slug>/staff/people")


@blueprint.route("/roster", methods=["GET", "POST"])
@accepts_upload(MOST_BYTES * 3 // 2)
def upload(slug: str) -> ResponseReturnValue:
    """The preview carries the file back, so that nothing is stored before it is accepted."""
    course = teacher_of(slug).course
    form = Form(request.form)
    if request.method == "POST":
        with form.attempt():
            return _preview_or_import(course)
    return form.page("staff/people/roster.html")


def _preview_or_import(course: Course) -> ResponseReturnValue:
    upload = request.files.get("file")
    try:
        data = upload.read() if upload else base64.b64decode(request.form.get("previewed", ""))
        roster = read_roster(data)
    except TableError as error:
        raise Objection("%(why)s", why=message(error, language())) from None
    except ValueError:
        abort(400)
    if not upload:
        lock_course(db(), course)
    plan = enrolling.plan_import(db(), user(), course, roster)
    if upload or plan.errors:
        page = render_template(
            "staff/people/roster.html",
            form=Form({}),
            roster=roster,
            plan=plan,
            counts=Counter(step.effect for step in plan.steps.values()),
            previewed=base64.b64encode(data).decode(),
        )
        return page, 422 if plan.errors else 200
    enrolling.import_roster(db(), user(), course, plan, bool(request.form.get("drop_absent")))
    db().commit()
    flash(_("The roster is imported. Students in it: %(n)d.", n=len(plan.steps)))
    return redirect(url_for("people.everyone", slug=course.slug))
