"""An administrator registers the LMSs that may open PLMan."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from sqlalchemy import select

from webapp import audit
from webapp.access import administrator
from webapp.context import db, services
from webapp.forms import Form
from webapp.languages import N_
from webapp.lti.platforms import is_safe_url, new_platform
from webapp.models import Platform, Vouches
from webapp.objections import Objection
from webapp.typed import one_of

blueprint = Blueprint("platforms", __name__, url_prefix="/admin/lms")

_LONGEST = 500


@blueprint.route("", methods=["GET", "POST"])
def register() -> ResponseReturnValue:
    administrator()
    return _save(None) if request.method == "POST" else _page(None, Form({}))


@blueprint.route("/<id:platform_id>", methods=["GET", "POST"])
def edit(platform_id: int) -> ResponseReturnValue:
    actor, platform = administrator(), db().get(Platform, platform_id) or abort(404)
    if request.method == "GET":
        stored = {name: getattr(platform, name) for name in _READERS}
        return _page(platform, Form(stored | {"deployment_ids": " ".join(platform.deployment_ids)}))
    if "remove" not in request.form:
        return _save(platform)
    audit.record(db(), actor, None, N_("Removed the LMS %(name)s"), name=platform.name)
    db().delete(platform)
    db().commit()
    return redirect(url_for(".register"))


def _save(platform: Platform | None) -> ResponseReturnValue:
    form = Form(request.form)
    values = {name: form.read(name, reader) for name, reader in _READERS.items()}
    twin = select(Platform).filter_by(issuer=values["issuer"], client_id=values["client_id"])
    if db().scalar(twin) not in (None, platform):
        form.errors["client_id"] = _("This issuer and client ID are already registered.")
    if form.errors:
        return _page(platform, form), 422
    platform = platform or new_platform()
    for name, value in values.items():
        setattr(platform, name, value)
    db().add(platform)
    message = N_("Registered the LMS %(name)s, with keys from %(url)s")
    audit.record(db(), administrator(), None, message, name=platform.name, url=platform.keys_url)
    db().commit()
    flash(_("Saved. A teacher can now add PLMan to a course there, and open it."))
    return redirect(url_for(".register"))


def _page(platform: Platform | None, form: Form) -> str:
    return render_template(
        "lti/platforms.html",
        platforms=db().scalars(select(Platform).order_by(Platform.name)).all(),
        edited=platform,
        form=form,
        is_https=services().installation.settings.is_https,
    )


def _line(text: str) -> str:
    if not text or len(text) > _LONGEST or not text.isprintable():
        raise Objection(N_("Type one line of up to %(n)d characters."), n=_LONGEST)
    return text


def _url(text: str) -> str:
    if not is_safe_url(_line(text)):
        raise Objection(N_("Type an address that starts with https://"))
    return text


def _ids(text: str) -> list[str]:
    return [_line(each) for each in text.replace(",", " ").split() or [""]]


def _vouches(text: str) -> Vouches:
    return one_of(text, {each.value: each for each in Vouches})


_READERS = {
    "name": _line,
    "issuer": _url,
    "client_id": _line,
    "deployment_ids": _ids,
    "keys_url": _url,
    "token_url": _url,
    "auth_url": _url,
    "vouches": _vouches,
}
