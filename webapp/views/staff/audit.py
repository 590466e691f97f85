"""The audit log of a course."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import Text, cast, func, or_, select
from sqlalchemy.orm import joinedload

from webapp.access import teacher_of
from webapp.context import db
from webapp.models import AuditEntry, Member, User
from webapp.paging import page_of

blueprint = Blueprint("audit", __name__, url_prefix="/courses/<slug>/staff/audit")


@blueprint.get("")
def log(slug: str) -> ResponseReturnValue:
    course = teacher_of(slug).course
    entries = select(AuditEntry).filter_by(course_id=course.id)
    if member_id := request.args.get("student", type=int):
        entries = entries.filter_by(about_id=member_id % 10**9)
    if words := request.args.get("q", "").replace("\0", "").strip():
        named = or_(*(each.icontains(words, autoescape=True) for each in (User.name, User.login)))
        entries = entries.where(
            AuditEntry.actor.has(named)
            | AuditEntry.about.has(Member.user.has(named))
            | AuditEntry.reason.icontains(words, autoescape=True)
            | cast(AuditEntry.details, Text).icontains(words, autoescape=True)
        )
    page = page_of(db().scalar(select(func.count()).select_from(entries.subquery())) or 0)
    shown = (
        entries.order_by(AuditEntry.id.desc())
        .slice(page.rows.start, page.rows.stop)
        .options(joinedload(AuditEntry.actor), joinedload(AuditEntry.about).joinedload(Member.user))
    )
    return render_template(
        "staff/audit.html", course=course, entries=db().scalars(shown).all(), page=page
    )
