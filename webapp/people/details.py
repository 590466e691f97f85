"""Checks what is typed about a person, in a form, a roster or a terminal alike."""

import re
import unicodedata
from collections.abc import Mapping

from webapp.languages import N_
from webapp.objections import Objection

LONGEST = 200
SHORTEST_PASSWORD = 10

_EMAIL = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.%+'-]*@[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)+")


def checked_id(typed: str) -> str:
    """A student's ID, which is also their login, or the login of one of the staff."""
    text = _one_line(typed, "login")
    if not text:
        raise Objection(N_("The ID is missing."), "login")
    if re.fullmatch(r"\d[.,]\d+E\+?\d+|\dE\+\d+", text, re.IGNORECASE):
        message = N_("A spreadsheet has rounded the ID %(id)s. Format its column as text.")
        raise Objection(message, "login", id=text)
    if not re.fullmatch(r"\w[\w.@+'/ -]*", text):
        message = N_("%(id)s cannot be an ID: use letters, digits and . _ - @ only.")
        raise Objection(message, "login", id=text)
    return text


def checked_name(typed: str) -> str:
    if not (text := _one_line(typed, "name")):
        raise Objection(N_("The name is missing."), "name")
    return text


def checked_email(typed: str) -> str | None:
    text = _one_line(typed, "email").lower().removeprefix("mailto:")
    if text and not _EMAIL.fullmatch(text):
        raise Objection(N_("%(email)s is not an email address."), "email", email=text)
    return text or None


def checked_person(typed: Mapping[str, str]) -> tuple[str, str, str | None]:
    """The ID, name and email of a form."""
    login, name, email = (typed.get(field, "") for field in ("login", "name", "email"))
    return checked_id(login), checked_name(name), checked_email(email)


def checked_group(typed: str) -> str | None:
    return _one_line(typed, "group") or None


def checked_password(typed: str, login: str) -> str:
    if len(typed) < SHORTEST_PASSWORD:
        message = N_("A password needs at least %(n)d characters.")
        raise Objection(message, "password", n=SHORTEST_PASSWORD)
    if typed.casefold() == login:
        raise Objection(N_("The password cannot be the login."), "password")
    return typed


def _one_line(typed: str, field: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", typed).split())
    if len(text) > LONGEST:
        raise Objection(N_("This is longer than %(n)d characters."), field, n=LONGEST)
    if re.search("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffd]", text):
        raise Objection(N_("%(text)s has a character that cannot be shown."), field, text=text)
    return text
