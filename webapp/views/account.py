"""Logging in and out, and a user's own choices."""

import re
from datetime import timedelta

from flask import Blueprint, abort, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_login import current_user, logout_user
from flask_wtf.csrf import generate_csrf

from webapp.access import from_another_site, log_in, member_of, public
from webapp.accounts import issue_token, user_with_password
from webapp.context import db, limiter, user
from webapp.forms import Form
from webapp.languages import LANGUAGES, N_
from webapp.models import Visibility
from webapp.objections import Objection
from webapp.people.details import checked_email, checked_password
from webapp.people.guessing import limit_from_everywhere, limit_from_one_place, remember_browser
from webapp.people.links import change_secrets

blueprint = Blueprint("account", __name__)


@blueprint.route("/login", methods=["GET", "POST"])
@public
@limit_from_one_place
@limit_from_everywhere
def login() -> ResponseReturnValue:
    if request.method == "GET":
        return render_template("login.html")
    found = user_with_password(db(), request.form["login"], request.form["password"])
    if not found:
        return render_template("login.html", wrong=True), 401
    log_in(found)
    response = redirect(_local(request.args.get("next")))
    remember_browser(response, found.login)
    return response


@blueprint.post("/logout")
def logout() -> ResponseReturnValue:
    logout_user()
    session.clear()
    return redirect(url_for(".login"))


@blueprint.get("/api/csrf-token")
def csrf_token() -> ResponseReturnValue:
    """For a page that was left open while its user logged in again."""
    return {"token": generate_csrf()}


@blueprint.post("/language")
@from_another_site
def choose_language() -> ResponseReturnValue:
    """It must work from a page whose login has expired, so it leaves the session alone."""
    if request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
        abort(400)
    code = request.form["language"] if request.form["language"] in LANGUAGES else abort(400)
    if current_user.is_authenticated:
        user().language = code
        db().commit()
    response = redirect(_local(request.form.get("next")))
    response.set_cookie("language", code, timedelta(days=365), samesite="Lax")
    return response


@blueprint.route("/account", methods=["GET", "POST"])
def account() -> ResponseReturnValue:
    """A POST makes a new personal token, and shows it this once."""
    token = None
    if request.method == "POST":
        token = issue_token(user())
        db().commit()
    return render_template("account.html", token=token)


@blueprint.route("/account/password", methods=["GET", "POST"])
@limiter.limit("10 per 5 minutes", key_func=lambda: f"password {user().id}", methods=["POST"])
def password() -> ResponseReturnValue:
    """The email is here too, since it is a way to the password."""
    form = Form(request.form)
    if request.method == "POST":
        with form.attempt():
            if not user_with_password(db(), user().login, form.text("current")):
                raise Objection(N_("That is not your password."), "current")
            new = form.text("password") and checked_password(form.text("password"), user().login)
            change_secrets(
                db(), user(), new or form.text("current"), checked_email(form.text("email"))
            )
            db().commit()
            log_in(user())
            flash(_("Saved. You are logged out everywhere else."))
            return redirect(url_for(".account"))
    return form.page("password.html")


@blueprint.post("/courses/<slug>/visibility")
def choose_visibility(slug: str) -> ResponseReturnValue:
    member_of(slug).visibility = request.form.get("visibility", type=Visibility) or abort(400)
    db().commit()
    flash(_("Saved."))
    return redirect(url_for(".account"))


def _local(target: str | None) -> str:
    """Only a path on this site."""
    is_local = target and re.fullmatch(r"/(?!/)[\w/?=&%+.-]*", target, re.ASCII)
    return target if target and is_local else url_for("ladder.home")
