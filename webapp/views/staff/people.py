"""The list of a course's students and staff, and its groups."""

from collections import Counter

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from webapp import typed
from webapp.access import teacher_of
from webapp.context import db, user
from webapp.forms import Form
from webapp.models import Role
from webapp.paging import page_of
from webapp.people import enrolling, invitations, links
from webapp.people.details import checked_group
from webapp.people.groups import groups_of, rename_group
from webapp.people.searching import matching

blueprint = Blueprint("people", __name__, url_prefix="/courses/<slug>/staff/people")


@blueprint.get("")
def everyone(slug: str) -> ResponseReturnValue:
    course = teacher_of(slug).course
    members = enrolling.members_of(db(), course, for_trust=False)
    staff = [member for member in members if member.is_staff]
    students = [member for member in members if member.role is Role.STUDENT]
    shown = {
        "waiting": [member for member in students if links.awaits_invitation(member)],
        "left": [member for member in members if member.role.has_left],
    }.get(request.args.get("show", ""), students)
    if group_id := request.args.get("group", type=int):
        shown = [member for member in shown if member.group_id == group_id]
    shown = matching(shown, request.args.get("q", ""))
    page = page_of(len(shown))
    return Form(request.args).page(
        "staff/people/everyone.html",
        staff=staff,
        students=students,
        shown=shown[page.rows],
        page=page,
        groups=groups_of(db(), course),
        waiting=len(invitations.awaited(members)),
        links=invitations.last_links(db(), staff + shown[page.rows]),
    )


@blueprint.route("/groups", methods=["GET", "POST"])
def groups(slug: str) -> ResponseReturnValue:
    """A POST renames one."""
    course, form = teacher_of(slug).course, Form(request.form)
    known = {group.id: group for group in groups_of(db(), course)}
    if request.method == "POST" and (group := form.read("group", typed.one_of, known)):
        name = form.read("name", checked_group)
        if not form.errors:
            with form.attempt():
                rename_group(db(), user(), group, name)
                db().commit()
                flash(_("Saved."))
                return redirect(url_for(".groups", slug=slug))
    members = enrolling.members_of(db(), course, for_trust=False)
    return form.page(
        "staff/people/groups.html",
        groups=known.values(),
        sizes=Counter(member.group for member in members if member.role is Role.STUDENT),
        assistants=[member for member in members if member.role is Role.ASSISTANT],
    )
