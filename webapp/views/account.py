"""Logging in and out, and a user's own choices."""

import re

from flask import Blueprint, abort, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_login import current_user, login_user, logout_user
from flask_wtf.csrf import generate_csrf

from webapp.access import member_of, public
from webapp.accounts import issue_token, normal_login, user_with_password
from webapp.context import db, limiter, user
from webapp.languages import LANGUAGES
from webapp.models import Visibility

blueprint = Blueprint("account", __name__)


@blueprint.route("/login", methods=["GET", "POST"])
@public
# By login as well as address, because a whole lab shares one address.
@limiter.limit(
    "10 per 5 minutes",
    key_func=lambda: f"{request.remote_addr} {normal_login(request.form.get('login', ''))[:200]}",
    methods=["POST"],
    deduct_when=lambda response: response.status_code == 401,
)
def login() -> ResponseReturnValue:
    if request.method == "GET":
        return render_template("login.html")
    found = user_with_password(db(), request.form["login"], request.form["password"])
    if not found:
        return render_template("login.html", wrong=True), 401
    login_user(found)
    return redirect(_local(request.args.get("next")))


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
@public
def choose_language() -> ResponseReturnValue:
    code = request.form["language"]
    session["language"] = code if code in LANGUAGES else abort(400)
    if current_user.is_authenticated:
        user().language = code
        db().commit()
    return redirect(_local(request.form.get("next")))


@blueprint.route("/account", methods=["GET", "POST"])
def account() -> ResponseReturnValue:
    """A POST makes a new personal token, and shows it this once."""
    token = None
    if request.method == "POST":
        token = issue_token(user())
        db().commit()
    return render_template("account.html", token=token)


@blueprint.post("/courses/<slug>/visibility")
def choose_visibility(slug: str) -> ResponseReturnValue:
    member_of(slug).visibility = request.form.get("visibility", type=Visibility) or abort(400)
    db().commit()
    flash(_("Saved."))
    return redirect(url_for(".account"))


def _local(target: str | None) -> str:
    """Only a path on this site."""
    is_local = target and re.fullmatch(r"/(?!/)[\w/?=&%.-]*", target, re.ASCII)
    return target if target and is_local else url_for("ladder.home")
