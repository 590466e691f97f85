"""Sending or handing out the links at which people choose their passwords."""

from collections import Counter

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from webapp import audit
from webapp.access import teacher_of, teachers_member
from webapp.context import can_mail, db, site_address, user
from webapp.errors import refuse
from webapp.forms import Form
from webapp.languages import N_, language
from webapp.models import Course, Member
from webapp.people import enrolling, invitations, links
from webapp.people.groups import groups_of
from webapp.people.mail import send_links
from webapp.spreadsheets import download

blueprint = Blueprint("invitations", __name__, url_prefix="/courses/<slug>/staff/people")
blueprint.add_app_template_global(invitations.state, "invitation_state")
blueprint.add_app_template_global(links.address_of)


@blueprint.route("/invitations", methods=["GET", "POST"])
def invite(slug: str) -> ResponseReturnValue:
    course = teacher_of(slug).course
    awaited = invitations.awaited(enrolling.members_of(db(), course))
    reachable = [member for member in awaited if links.may_link(user(), member)]
    last = invitations.last_links(db(), reachable)
    if request.method == "GET":
        return render_template(
            "staff/people/invitations.html",
            form=Form({}),
            reachable=reachable,
            without_address=sum(not links.address_of(member) for member in reachable),
            days=links.INVITATION_LASTS.days,
            unreachable=len(awaited) - len(reachable),
            states=Counter(invitations.state(member, last.get(member.id)) for member in reachable),
            groups=groups_of(db(), course),
            can_mail=can_mail(),
            job=send_links.job(db()),
        )
    group_id = request.form.get("group", type=int)
    chosen = [
        member
        for member in reachable
        if group_id in (None, member.group_id)
        and (request.form.get("again") or not invitations.is_invited(last.get(member.id)))
    ]
    return _send(course, chosen, None, url_for(".invite", slug=slug))


@blueprint.post("/<id:member_id>/link")
def link(slug: str, member_id: int) -> ResponseReturnValue:
    member = teachers_member(slug, member_id)
    if not links.may_link(user(), member):
        refuse(409, _("Only an administrator can make a link for this account."))
    back = url_for("person.details", slug=slug, member_id=member_id)
    return _send(member.course, [member], member, back)


def _send(
    course: Course, members: list[Member], about: Member | None, back: str
) -> ResponseReturnValue:
    """By mail, as slips to print, or as a spreadsheet."""
    way = request.form.get("way")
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
