"""One person's place in a course: adding, changing, dropping, export and erasure."""

import io

from flask import Blueprint, abort, flash, redirect, request, send_file, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from webapp import audit
from webapp.access import teacher_of, teachers_member, visible_student
from webapp.accounts import normal_login
from webapp.collation import plain_words
from webapp.context import can_mail, db, user
from webapp.forms import Form
from webapp.languages import N_
from webapp.models import STUDENT_ROLES, Member, Role
from webapp.objections import Objection
from webapp.people import invitations, links, membership, personal_data
from webapp.people.details import (
    checked_email,
    checked_group,
    checked_id,
    checked_name,
    checked_person,
)
from webapp.people.groups import groups_of
from webapp.people.roster import Student
from webapp.people.trust import manages

blueprint = Blueprint("person", __name__, url_prefix="/courses/<slug>/staff/people")


@blueprint.route("/new", methods=["GET", "POST"])
def add(slug: str) -> ResponseReturnValue:
    course = teacher_of(slug).course
    form = Form(request.form)
    if request.method == "POST":
        with form.attempt():
            person, role = Student(*checked_person(form.typed), None), _typed_role(form)
            member = membership.add_person(db(), user(), course, person, role, _typed_groups(form))
            db().commit()
            flash(_("%(name)s is in the course.", name=member.user.name))
            return redirect(url_for("person.details", slug=slug, member_id=member.id))
    return form.page(
        "staff/people/add.html", groups=groups_of(db(), course), roles=membership.ROLES
    )


@blueprint.route("/<id:member_id>", methods=["GET", "POST"])
def details(slug: str, member_id: int) -> ResponseReturnValue:
    member = teachers_member(slug, member_id)
    form = Form(request.form)
    if request.method == "POST":
        with form.attempt():
            name, email = checked_name(form.text("name")), checked_email(form.text("email"))
            if member.role in STUDENT_ROLES and "login" in form.typed:
                membership.correct_id(db(), user(), member, checked_id(form.text("login")))
            details = Student(member.student_id, name, email, None)
            role, groups = _typed_role(form), _typed_groups(form)
            membership.change_person(db(), user(), member, details, role, groups)
            db().commit()
            flash(_("Saved."))
            return redirect(url_for("person.details", slug=slug, member_id=member_id))
    return _page(member, form)


@blueprint.post("/<id:member_id>/drop")
def drop(slug: str, member_id: int) -> ResponseReturnValue:
    member = teachers_member(slug, member_id)
    if not request.form.get("drop"):
        abort(400)
    membership.drop(db(), user(), member)
    db().commit()
    if member.user is user():
        return redirect(url_for("ladder.home"))
    flash(_("%(name)s has left the course. Their work is kept.", name=member.user.name))
    return redirect(url_for("person.details", slug=slug, member_id=member_id))


@blueprint.post("/<id:member_id>/export")
def export(slug: str, member_id: int) -> ResponseReturnValue:
    course, student = teacher_of(slug).course, visible_student(slug, member_id)
    audit.record(db(), user(), course, N_("Exported a student's data"), about=student)
    db().commit()
    data = io.BytesIO(personal_data.export(db(), student))
    name = "-".join((slug, *plain_words(student.student_id)))
    return send_file(data, "application/json", as_attachment=True, download_name=f"{name}.json")


@blueprint.post("/<id:member_id>/erase")
def erase(slug: str, member_id: int) -> ResponseReturnValue:
    course, student = teacher_of(slug).course, visible_student(slug, member_id)
    form = Form(request.form)
    with form.attempt():
        if normal_login(form.text("confirm")) != normal_login(student.student_id):
            raise Objection(N_("That is not their ID, so nothing was erased."), "confirm")
        personal_data.erase(db(), student)
        audit.record(db(), user(), course, N_("Erased a student's data"))
        db().commit()
        flash(_("The student's data is erased."))
        return redirect(url_for("people.everyone", slug=slug))
    return _page(student, form)


def _page(member: Member, form: Form) -> ResponseReturnValue:
    last = invitations.last_links(db(), [member]).get(member.id)
    return form.page(
        "staff/people/person.html",
        member=member,
        last=last,
        groups=groups_of(db(), member.course),
        roles=membership.roles_for(db(), user(), member),
        managed=manages(user(), member.user),
        may_link=links.may_link(user(), member),
        may_drop=membership.may_change_role(db(), user(), member),
        address=links.address_of(member),
        can_mail=can_mail(),
        keeps_account=personal_data.keeps_account(db(), member),
    )


def _typed_role(form: Form) -> Role:
    return {role.value: role for role in membership.ROLES}.get(form.text("role")) or abort(400)


def _typed_groups(form: Form) -> list[str]:
    """Those ticked for an assistant, and the one typed."""
    ticked = request.form.getlist("assists") if form.text("role") == Role.ASSISTANT else []
    return [name for name in map(checked_group, (*ticked, form.text("group"))) if name]
