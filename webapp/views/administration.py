"""The installation's courses and accounts."""

from flask import Blueprint, abort, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from sqlalchemy import func, or_, select
from sqlalchemy.orm import joinedload, selectinload

from grading.course import PRESETS
from webapp.access import administrator
from webapp.context import can_mail, db, site_address
from webapp.forms import Form
from webapp.languages import N_
from webapp.models import Course, CourseSettings, Member, Role, User
from webapp.objections import Objection
from webapp.paging import page_of
from webapp.people import administration, links
from webapp.people.courses import new_course, time_zones
from webapp.people.details import checked_email, checked_name, checked_person

blueprint = Blueprint("administration", __name__, url_prefix="/admin")

_IS_A_PERSON = ~User.memberships.any(role=Role.STAND_IN) & ~User.simulated


@blueprint.route("", methods=["GET", "POST"])
def courses() -> ResponseReturnValue:
    """A POST makes a course, which its maker joins in order to add its people."""
    actor = administrator()
    form = Form(request.form)
    if request.method == "POST":
        with form.attempt():
            course = new_course(db(), actor, checked_name(form.text("name")), _typed_settings(form))
            administration.teach(db(), actor, course)
            db().commit()
            flash(_("The course is created, with the shipped mazes."))
            return redirect(url_for("gradebook.students", slug=course.slug))
    sizes = select(Member.course_id, func.count()).filter_by(role=Role.STUDENT)
    teachers = select(Member).filter_by(role=Role.TEACHER).options(joinedload(Member.user))
    return form.page(
        "admin/courses.html",
        courses=db().scalars(select(Course).order_by(Course.id.desc())).all(),
        sizes=dict(db().execute(sizes.group_by(Member.course_id)).all()),
        teachers=db().scalars(teachers).all(),
        zones=time_zones(),
        usual=CourseSettings(),
        can_mail=can_mail(),
    )


@blueprint.post("/teach")
def teach() -> ResponseReturnValue:
    actor = administrator()
    course = db().scalar(select(Course).filter_by(slug=request.form["course"])) or abort(400)
    administration.teach(db(), actor, course)
    db().commit()
    return redirect(url_for("gradebook.students", slug=course.slug))


@blueprint.route("/accounts", methods=["GET", "POST"])
def accounts() -> ResponseReturnValue:
    """A POST adds an administrator."""
    actor = administrator()
    form = Form(request.form)
    if request.method == "POST":
        with form.attempt():
            login, name, email = checked_person(form.typed)
            added = administration.new_administrator(db(), actor, login, name, email)
            db().commit()
            return redirect(url_for(".account", user_id=added.id))
    found = select(User).where(_IS_A_PERSON)
    for word in request.args.get("q", "").replace("\0", "").split()[:5]:
        columns = User.login, User.name, User.email
        found = found.where(or_(*(each.icontains(word, autoescape=True) for each in columns)))
    page = page_of(db().scalar(select(func.count()).select_from(found.subquery())) or 0, 50)
    found = found.order_by(User.is_admin.desc(), User.name, User.id)
    found = found.options(selectinload(User.memberships).joinedload(Member.course))
    shown = db().scalars(found.slice(page.rows.start, page.rows.stop)).all()
    return form.page("admin/accounts.html", accounts=shown, page=page)


@blueprint.route("/accounts/<id:user_id>", methods=["GET", "POST"])
def account(user_id: int) -> ResponseReturnValue:
    actor, account = administrator(), _account(user_id)
    form = Form(request.form)
    if request.method == "POST":
        with form.attempt():
            name, email = checked_name(form.text("name")), checked_email(form.text("email"))
            administration.change_account(
                db(), actor, account, name, email, bool(form.text("admin"))
            )
            db().commit()
            flash(_("Saved."))
            return redirect(url_for(".account", user_id=user_id))
    return form.page("admin/account.html", account=account)


@blueprint.post("/accounts/<id:user_id>/link")
def link(user_id: int) -> ResponseReturnValue:
    actor, account = administrator(), _account(user_id)
    made = links.password_link(account, actor)
    url = links.hand_out(made, site_address())
    links.replace_links(db(), [made])
    administration.record(db(), actor, account, N_("Made a link for %(login)s"))
    db().commit()
    return Form({}).page("admin/account.html", account=account, url=url)


def _account(user_id: int) -> User:
    found: User | None = db().scalar(select(User).filter_by(id=user_id).where(_IS_A_PERSON))
    return found or abort(404)


def _typed_settings(form: Form) -> CourseSettings:
    if form.text("time_zone") not in time_zones():
        raise Objection(N_("Choose a time zone from the list."), "time_zone")
    return CourseSettings(
        ladder=PRESETS.get(form.text("preset")) or abort(400),
        time_zone=form.text("time_zone"),
        mazes="designed" if form.text("mazes") == "designed" else "generated",
    )
