"""What the pages about people share. Their fields are in templates/forms.html."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import g, render_template, request
from flask.typing import ResponseReturnValue

from webapp.context import db, services
from webapp.people.details import Objection, checked_email, checked_id, checked_name
from webapp.people.roster import Student


@contextmanager
def attempt() -> Iterator[None]:
    """An objection undoes the changes, and is kept for `form_page` to show."""
    try:
        yield
    except Objection as objection:
        db().rollback()
        g.objection = objection


def form_page(template: str, **values: object) -> ResponseReturnValue:
    return render_template(template, **values), 400 if "objection" in g else 200


def typed(name: str) -> str:
    return request.form.get(name, "")


def typed_person() -> Student:
    login, name = checked_id(typed("login")), checked_name(typed("name"))
    return Student(login, name, checked_email(typed("email")), None)


def can_mail() -> bool:
    return bool(services().installation.settings.smtp_url)


def site_address() -> str:
    """For a link shown to whoever asked for it. Mail never trusts the request's host."""
    return services().installation.settings.url or request.url_root
