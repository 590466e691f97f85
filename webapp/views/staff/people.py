"""The list of a course's students and staff, and its groups."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from webapp.access import teacher_of
from webapp.collation import folded, plain_words
from webapp.context import db
from webapp.forms import Form
from webapp.models import Member, Role
from webapp.paging import page_of
from webapp.people import enrolling, invitations, links
from webapp.people.groups import groups_of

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
    if words := plain_words(request.args.get("q", "")[:200]):
        shown = [member for member in shown if _mentions(member, words)]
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


def _mentions(member: Member, words: list[str]) -> bool:
    text = folded(f"{member.student_id} {member.user.name} {member.user.email or ''}")
    return all(word in text for word in words)
