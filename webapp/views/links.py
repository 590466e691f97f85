"""Asking for a one-time link, and using one. Opening a link does not use it up."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from sqlalchemy import or_, select

from webapp.access import log_in, public
from webapp.accounts import user_with_password
from webapp.context import can_mail, db, limiter
from webapp.errors import refuse
from webapp.forms import Form
from webapp.languages import N_, language
from webapp.models import Link, User
from webapp.objections import Objection
from webapp.people import links
from webapp.people.details import checked_email, checked_password
from webapp.people.guessing import tried_login
from webapp.people.mail import mail_links

blueprint = Blueprint("links", __name__)

_MOST_ACCOUNTS_AT_AN_ADDRESS = 3


@blueprint.route("/forgot", methods=["GET", "POST"])
@public
@limiter.limit("3 per 15 minutes", key_func=tried_login, exempt_when=lambda: not tried_login())
@limiter.limit("200 per hour", methods=["POST"])
def forgot() -> ResponseReturnValue:
    """Answers alike whether or not there is such an account."""
    asked = request.method == "POST" and can_mail()
    if asked:
        named = or_(User.login == tried_login(), User.email == tried_login())
        accounts = select(User).where(named, User.email.is_not(None))
        wanted = []
        for account in db().scalars(accounts.limit(_MOST_ACCOUNTS_AT_AN_ADDRESS)):
            wanted.append(link := links.password_link(account, None))
            link.mail_to, link.language = account.email, language()
        if wanted:
            mail_links(db(), wanted)
            db().commit()
    return Form(request.form).page("forgot.html", can_mail=can_mail(), asked=asked)


@blueprint.route("/link/<token>", methods=["GET", "POST"])
@public
@limiter.limit("10 per 5 minutes", key_func=lambda: request.path.lower(), methods=["POST"])
def use(token: str) -> ResponseReturnValue:
    gone = _("This link has been used, replaced or has expired. Log in, or ask for another.")
    link = links.live_link(db(), token) or refuse(410, gone)
    form = Form(request.form)
    if request.method == "POST":
        with form.attempt():
            if not links.redeem(
                db(),
                link,
                _password(link, form.text("password")),
                checked_email(form.text("email")),
            ):
                refuse(410, gone)
            db().commit()
            log_in(link.user)
            if link.joins:
                return redirect(url_for("ladder.ladder", slug=link.joins.course.slug))
            return redirect(url_for("ladder.home"))
    return form.page(
        "link.html",
        link=link,
        sets_password=links.sets_password(link),
        email=links.suggested_email(link),
    )


def _password(link: Link, typed: str) -> str:
    if links.sets_password(link):
        return checked_password(typed, link.user.login)
    if not user_with_password(db(), link.user.login, typed):
        raise Objection(N_("That is not your password."), "password")
    return typed
