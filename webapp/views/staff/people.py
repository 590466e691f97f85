"""A course's students and staff: rosters, invitations, and one person's page."""

import base64
import io
from collections import Counter

from flask import Blueprint, abort, flash, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from sqlalchemy import select

from plman.tables import MOST_BYTES, TableError
from plman.wording import message
from webapp import audit
from webapp.access import accepts_upload, teacher_of, visible_student
from webapp.accounts import normal_login
from webapp.collation import folded, natural, plain_words
from webapp.context import db, user
from webapp.errors import refuse
from webapp.languages import N_, language
from webapp.models import Course, LabGroup, Member, Role
from webapp.paging import page_of
from webapp.people import enrolling, invitations, links, membership, personal_data
from webapp.people.details import (
    Objection,
    checked_email,
    checked_group,
    checked_name,
)
from webapp.people.forms import attempt, can_mail, form_page, site_address, typed, typed_person
from webapp.people.mail import send_links
from webapp.people.roster import Student, read_roster
from webapp.people.trust import manages
from webapp.spreadsheets import download

blueprint = Blueprint("people", __name__, url_prefix="/courses/<slug>/staff/people")
blueprint.add_app_template_global(invitations.state, "invitation_state")
blueprint.add_app_template_global(links.address_of)


@blueprint.get("")
def everyone(slug: str) -> ResponseReturnValue:
    course = teacher_of(slug).course
    members = _by_name(enrolling.members_of(db(), course, for_trust=False))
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
    return render_template(
        "staff/people/everyone.html",
        staff=staff,
        students=students,
        shown=shown[page.rows],
        page=page,
        groups=_groups(course),
        waiting=len(invitations.awaited(members)),
        links=invitations.last_links(db(), staff + shown[page.rows]),
    )


@blueprint.route("/roster", methods=["GET", "POST"])
@accepts_upload(MOST_BYTES * 3 // 2)
def roster(slug: str) -> ResponseReturnValue:
    """The preview carries the file back, so that nothing is stored before it is accepted."""
    course = teacher_of(slug).course
    if request.method == "POST":
        with attempt():
            return _preview_or_import(course)
    return form_page("staff/people/roster.html")


@blueprint.route("/invitations", methods=["GET", "POST"])
def invite(slug: str) -> ResponseReturnValue:
    course = teacher_of(slug).course
    awaited = invitations.awaited(_by_name(enrolling.members_of(db(), course)))
    reachable = [member for member in awaited if links.may_link(user(), member)]
    last = invitations.last_links(db(), reachable)
    if request.method == "GET":
        return render_template(
            "staff/people/invitations.html",
            reachable=reachable,
            without_address=sum(not links.address_of(member) for member in reachable),
            days=links.INVITATION_LASTS.days,
            unreachable=len(awaited) - len(reachable),
            states=Counter(invitations.state(member, last.get(member.id)) for member in reachable),
            groups=_groups(course),
            can_mail=can_mail(),
            job=send_links.job(db()),
        )
    group_id = request.form.get("group", type=int)
    chosen = [
        member
        for member in reachable
        if group_id in (None, member.group_id)
        and (typed("again") or not invitations.is_invited(last.get(member.id)))
    ]
    return _send(course, chosen, None, url_for(".invite", slug=slug))


@blueprint.route("/new", methods=["GET", "POST"])
def add(slug: str) -> ResponseReturnValue:
    course = teacher_of(slug).course
    if request.method == "POST":
        with attempt():
            person, role = typed_person(), _typed_role()
            member = membership.add_person(db(), user(), course, person, role, _typed_groups())
            db().commit()
            flash(_("%(name)s is in the course.", name=member.user.name))
            return redirect(url_for(".person", slug=slug, member_id=member.id))
    return form_page("staff/people/add.html", groups=_groups(course), roles=membership.ROLES)


@blueprint.route("/<id:member_id>", methods=["GET", "POST"])
def person(slug: str, member_id: int) -> ResponseReturnValue:
    member = _member(slug, member_id)
    if request.method == "POST":
        with attempt():
            name, email = checked_name(typed("name")), checked_email(typed("email"))
            details = Student(member.student_id, name, email, None)
            membership.change_person(db(), user(), member, details, _typed_role(), _typed_groups())
            db().commit()
            flash(_("Saved."))
            return redirect(url_for(".person", slug=slug, member_id=member_id))
    return _person_page(member)


@blueprint.post("/<id:member_id>/link")
def link(slug: str, member_id: int) -> ResponseReturnValue:
    member = _member(slug, member_id)
    if not links.may_link(user(), member):
        refuse(409, _("Only an administrator can make a link for this account."))
    back = url_for(".person", slug=slug, member_id=member_id)
    return _send(member.course, [member], member, back)


@blueprint.post("/<id:member_id>/drop")
def drop(slug: str, member_id: int) -> ResponseReturnValue:
    member = _member(slug, member_id)
    if not typed("drop"):
        abort(400)
    membership.drop(db(), user(), member)
    db().commit()
    if member.user is user():
        return redirect(url_for("ladder.home"))
    flash(_("%(name)s has left the course. Their work is kept.", name=member.user.name))
    return redirect(url_for(".person", slug=slug, member_id=member_id))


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
    with attempt():
        if normal_login(typed("confirm")) != normal_login(student.student_id):
            raise Objection(N_("That is not their ID, so nothing was erased."), "confirm")
        personal_data.erase(db(), student)
        audit.record(db(), user(), course, N_("Erased a student's data"))
        db().commit()
        flash(_("The student's data is erased."))
        return redirect(url_for(".everyone", slug=slug))
    return _person_page(student)


def _member(slug: str, member_id: int) -> Member:
    teacher, member = teacher_of(slug), db().get(Member, member_id)
    is_here = member and teacher.may_see(member) and member.role is not Role.STAND_IN
    return member if member and is_here else abort(404)


def _person_page(member: Member) -> ResponseReturnValue:
    last = invitations.last_links(db(), [member]).get(member.id)
    return form_page(
        "staff/people/person.html",
        member=member,
        last=last,
        groups=_groups(member.course),
        roles=membership.roles_for(db(), user(), member),
        managed=manages(user(), member.user),
        may_link=links.may_link(user(), member),
        may_drop=membership.may_change_role(db(), user(), member),
        address=links.address_of(member),
        can_mail=can_mail(),
        keeps_account=personal_data.keeps_account(db(), member),
    )


def _preview_or_import(course: Course) -> ResponseReturnValue:
    upload = request.files.get("file")
    try:
        data = upload.read() if upload else base64.b64decode(typed("previewed"))
        roster = read_roster(data)
    except TableError as error:
        raise Objection("%(why)s", why=message(error, language())) from None
    except ValueError:
        abort(400)
    if not upload:
        enrolling.lock(db(), course)
    plan = enrolling.plan_import(db(), user(), course, roster)
    if upload or plan.errors:
        page = render_template(
            "staff/people/roster.html",
            roster=roster,
            plan=plan,
            counts=Counter(step.effect for step in plan.steps.values()),
            previewed=base64.b64encode(data).decode(),
        )
        return page, 422 if plan.errors else 200
    enrolling.import_roster(db(), user(), course, plan, bool(typed("drop_absent")))
    db().commit()
    flash(_("The roster is imported. Students in it: %(n)d.", n=len(plan.steps)))
    return redirect(url_for(".everyone", slug=course.slug))


def _send(
    course: Course, members: list[Member], about: Member | None, back: str
) -> ResponseReturnValue:
    """By mail, as slips to print, or as a spreadsheet."""
    way = typed("way")
    if way not in ("mail", "slips", "file") or (way == "mail" and not can_mail()):
        abort(400)
    if way == "mail":
        members = [member for member in members if links.address_of(member)]
    if not members:
        flash(_("There is nobody to send a link to in that way."), "bad")
        return redirect(back)
    words = N_("Mailed links: %(n)s") if way == "mail" else N_("Made links to hand out: %(n)s")
    audit.record(db(), user(), course, words, about=about, n=len(members))
    if way == "mail":
        invitations.mail(db(), user(), members, language())
        db().commit()
        flash(_("Links on their way by email: %(n)d.", n=len(members)))
        return redirect(back)
    slips = invitations.slips(db(), user(), members, site_address())
    db().commit()
    if way == "slips":
        return render_template("staff/people/slips.html", slips=slips, back=back)
    rows = [
        (m.user.login, m.user.name, links.address_of(m), m.group.name if m.group else None, url)
        for m, _link, url in slips
    ]
    header = _("Login"), _("Name"), _("Email"), _("Group"), _("Link")
    return download(f"{course.slug}-links", header, rows)


def _typed_role() -> Role:
    return {role.value: role for role in membership.ROLES}.get(typed("role")) or abort(400)


def _typed_groups() -> list[str]:
    """Those ticked for an assistant, and the one typed."""
    ticked = request.form.getlist("assists") if typed("role") == Role.ASSISTANT else []
    return [name for name in map(checked_group, (*ticked, typed("group"))) if name]


def _groups(course: Course) -> list[LabGroup]:
    groups = db().scalars(select(LabGroup).filter_by(course=course))
    return sorted(groups, key=lambda group: natural(group.name))


def _by_name(members: list[Member]) -> list[Member]:
    return sorted(members, key=lambda member: folded(member.user.name))


def _mentions(member: Member, words: list[str]) -> bool:
    text = folded(f"{member.student_id} {member.user.name} {member.user.email or ''}")
    return all(word in text for word in words)
