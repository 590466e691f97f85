"""Renaming and copying a course, and seeing it as a student."""

from flask import Blueprint, flash, redirect, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from webapp import typed
from webapp.access import STAND_IN_OF, staff_of, teacher_of
from webapp.context import db, user
from webapp.forms import Form
from webapp.models import Member, Role
from webapp.people import courses
from webapp.people.details import checked_name
from webapp.people.stand_ins import dismiss_stand_in, stand_in_for

blueprint = Blueprint("course", __name__)

_MOST_WEEKS = 520


@blueprint.route("/courses/<slug>/staff/course", methods=["GET", "POST"])
def details(slug: str) -> ResponseReturnValue:
    course = teacher_of(slug).course
    form = Form(request.form)
    if request.method == "POST":
        with form.attempt():
            courses.rename(db(), user(), course, checked_name(form.text("name")))
            db().commit()
            flash(_("Saved."))
            return redirect(url_for(".details", slug=slug))
    return form.page("staff/people/course.html")


@blueprint.route("/courses/<slug>/staff/course/copy", methods=["GET", "POST"])
def copy(slug: str) -> ResponseReturnValue:
    old = teacher_of(slug).course
    form = Form(request.form)
    if request.method == "POST":
        with form.attempt():
            new = courses.copy_course(
                db(), user(), old, checked_name(form.text("name")), _weeks(form)
            )
            db().commit()
            flash(_("This is the copy. Check its dates, and import its roster."))
            return redirect(url_for("gradebook.students", slug=new.slug))
    return form.page("staff/people/copy.html", most_weeks=_MOST_WEEKS)


@blueprint.post("/courses/<slug>/staff/as-student")
def as_student(slug: str) -> ResponseReturnValue:
    return _stand_in(staff_of(slug))


@blueprint.post("/as-myself")
def as_myself() -> ResponseReturnValue:
    """Or, with `again`, as a student who has done nothing yet."""
    session.pop(STAND_IN_OF, None)
    stand_in = next((member for member in user().places if member.role is Role.STAND_IN), None)
    if not stand_in:
        return redirect(url_for("ladder.home"))
    staff = db().get_one(Member, stand_in.stands_in_for_id)
    if not request.form.get("again"):
        return redirect(url_for("gradebook.students", slug=staff.course.slug))
    dismiss_stand_in(db(), staff)
    return _stand_in(staff)


def _stand_in(staff: Member) -> ResponseReturnValue:
    stand_in_for(db(), staff, _("Trial student"))
    db().commit()
    session[STAND_IN_OF] = staff.id
    return redirect(url_for("ladder.ladder", slug=staff.course.slug))


def _weeks(form: Form) -> int | None:
    if form.text("dates") != "shift":
        return None
    return typed.whole(form.text("weeks"), 0, _MOST_WEEKS, "weeks")
