"""Being opened from an LMS.

PLMan never runs inside the LMS's frame, where browsers withhold cookies. There it shows one link,
which starts the launch in a window of its own.
"""

from urllib.parse import urlencode

from flask import Blueprint, abort, flash, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_login import current_user, logout_user
from sqlalchemy.exc import IntegrityError

from webapp import audit
from webapp.access import from_another_site, log_in, public
from webapp.context import db, services, user
from webapp.languages import N_
from webapp.lti import admission, handshake, linking
from webapp.lti.claims import Launch
from webapp.lti.handshake import LaunchRefused
from webapp.lti.platforms import key_set
from webapp.models import Handshake, LmsCourse, Member, Role, User

blueprint = Blueprint("lti", __name__, url_prefix="/lti")

_COOKIE = "lti-"
_NOT_LINKED = N_("A teacher has to open this activity first, to link it to a course in PLMan.")


@blueprint.errorhandler(LaunchRefused)
def refused(refusal: LaunchRefused) -> ResponseReturnValue:
    g.may_be_framed = True
    return render_template("lti/notice.html", refusal=refusal), 400


@blueprint.app_template_global()
def lti_url(endpoint: str) -> str:
    site = services().installation.settings.url or request.host_url.rstrip("/")
    return site + url_for(f"lti.{endpoint}")


@blueprint.get("/keys")
@public
def keys() -> ResponseReturnValue:
    return key_set(db())


@blueprint.route("/login", methods=["GET", "POST"])
@from_another_site
def login() -> ResponseReturnValue:
    asked = request.values.to_dict()
    platform = handshake.platform_asking(db(), asked)
    # Browsers say where a page will be shown only over https, so the link says it too.
    if request.headers.get("Sec-Fetch-Dest", asked.get("in")) != "document":
        g.may_be_framed = True
        again = lti_url("login") + "?" + urlencode(asked | {"in": "document"})
        return render_template("lti/notice.html", link=again)
    state, onward = handshake.begin(db(), platform, asked, lti_url("launch"))
    response = redirect(onward)
    response.set_cookie(
        _COOKIE + state,
        "1",
        max_age=handshake.LIFETIME,
        path=url_for(".arrive"),
        secure=services().installation.settings.is_https,
        httponly=True,
        samesite="Lax",
    )
    return response


@blueprint.post("/launch")
@from_another_site
def launch() -> ResponseReturnValue:
    return redirect(url_for(".arrive", ticket=handshake.answer(db(), request.form)), 303)


@blueprint.get("/arrive")
@public
def arrive() -> ResponseReturnValue:
    states = [name.removeprefix(_COOKIE) for name in request.cookies if name.startswith(_COOKIE)]
    begun = handshake.arrive(db(), request.args.get("ticket", ""), states)
    launch, linked = _read(begun)
    if linked:
        linking.keep_up(db(), linked, launch)
        db().commit()
    if launch.role is None:
        raise LaunchRefused(N_("PLMan is only for this course's students and teachers."))
    if launch.role.is_staff:
        session["lti_ticket"] = begun.ticket
        if not current_user.is_authenticated:
            flash(_("Staff log in with their PLMan password."))
        return redirect(url_for(".link"))
    if not linked:
        raise LaunchRefused(_NOT_LINKED)
    present = user() if current_user.is_authenticated else None
    if account := admission.account_for(db(), linked, launch, present):
        return _enter(begun, linked, launch, account)
    # Whoever was left logged in at this computer has proved nothing.
    logout_user()
    session.clear()
    session["lti_ticket"] = begun.ticket
    flash(
        _(
            "You seem to have a PLMan account already. Log in to connect it to your LMS."
            " If you have no password, ask your teacher for an invitation."
        )
    )
    return redirect(url_for("account.login", next=url_for(".connect")))


@blueprint.route("/connect", methods=["GET", "POST"])
def connect() -> ResponseReturnValue:
    """A student who has logged in since the launch says that both accounts are theirs."""
    begun = _pending()
    launch, linked = _read(begun)
    if not linked or launch.role is not Role.STUDENT:
        raise LaunchRefused(_NOT_LINKED)
    if request.method == "GET":
        return render_template("lti/connect.html", launch=launch, linked=linked)
    return _enter(begun, linked, launch, user())


@blueprint.route("/link", methods=["GET", "POST"])
def link() -> ResponseReturnValue:
    """Where staff arrive. It takes a teacher on both sides to link, or to move the marks."""
    begun = _pending()
    launch, linked = _read(begun)
    teaches = [m for m in user().places if m.role is launch.role is Role.TEACHER]
    if linked:
        return _as_staff_of(begun, linked, launch, teaches)
    if launch.role is not Role.TEACHER:
        raise LaunchRefused(_NOT_LINKED)
    if request.method == "GET":
        return render_template("lti/link.html", launch=launch, teaches=teaches)
    chosen = request.form.get("course")
    teacher = next((m for m in teaches if m.course.slug == chosen), None) or abort(400)
    linking.link(db(), teacher, begun.platform, launch, "enrols" in request.form)
    _finish(begun)
    flash(_("Linked. Students can now open PLMan from the LMS."))
    return redirect(url_for("lms.status", slug=teacher.course.slug))


def _as_staff_of(
    begun: Handshake, linked: LmsCourse, launch: Launch, teaches: list[Member]
) -> ResponseReturnValue:
    course = linked.course
    if not any(m.is_staff and m.course is course for m in user().places):
        raise LaunchRefused(
            N_("The account that is logged in to PLMan is not on this course's staff.")
        )
    if any(m.course is course for m in teaches) and linking.offers_another_column(linked, launch):
        if request.method == "GET":
            return render_template("lti/move.html", launch=launch, linked=linked)
        linking.use_activity(db(), linked, launch)
        message = N_("Sent the marks to the LMS activity %(title)s")
        audit.record(db(), user(), course, message, title=linked.activity_title)
        _finish(begun)
        return redirect(url_for("lms.status", slug=course.slug))
    _finish(begun)
    return redirect(url_for("gradebook.students", slug=course.slug))


def _enter(
    begun: Handshake, linked: LmsCourse, launch: Launch, account: User
) -> ResponseReturnValue:
    admission.admit(db(), linked, launch, account)
    _finish(begun)
    if current_user.get_id() != account.get_id():
        session.clear()
        log_in(account)
    return redirect(url_for("ladder.ladder", slug=linked.course.slug))


@blueprint.errorhandler(IntegrityError)
def overtaken(_error: IntegrityError) -> ResponseReturnValue:
    """Two first launches at once, as after a double click: the other has made the rows."""
    db().rollback()
    return refused(LaunchRefused(handshake.STALE))


def _pending() -> Handshake:
    return handshake.pending(db(), session.get("lti_ticket", ""))


def _read(begun: Handshake) -> tuple[Launch, LmsCourse | None]:
    launch = handshake.launch_of(begun)
    return launch, linking.linked_course(db(), begun.platform, launch)


def _finish(begun: Handshake) -> None:
    db().delete(begun)
    db().commit()
    session.pop("lti_ticket", None)
