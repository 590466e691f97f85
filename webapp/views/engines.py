"""An administrator's choice of each course's engine. It runs code from the server's disk."""

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from sqlalchemy import select

from plman.errors import PlmanError
from webapp import typed
from webapp.access import administrator
from webapp.context import db
from webapp.forms import Form
from webapp.languages import N_
from webapp.models import Course
from webapp.objections import Objection
from webapp.running import engines

blueprint = Blueprint("engines", __name__, url_prefix="/admin/engines")


@blueprint.route("", methods=["GET", "POST"])
def choose() -> ResponseReturnValue:
    actor, form = administrator(), Form(request.form)
    courses = {each.slug: each for each in db().scalars(select(Course).order_by(Course.id.desc()))}
    if request.method == "POST" and (course := form.read("course", typed.one_of, courses)):
        folder = form.read_if_given("folder", _folder)
        if not form.errors:
            engines.choose(db(), actor, course, folder)
            db().commit()
            flash(_("Saved. Marks already given stay as they are, unless a teacher regrades them."))
            return redirect(url_for(".choose"))
    return form.page("admin/engines.html", courses=courses.values())


def _folder(text: str) -> str:
    try:
        return engines.checked(text)
    except (PlmanError, OSError) as error:
        raise Objection(N_("The original cannot be used from there: %(why)s"), why=error) from None
