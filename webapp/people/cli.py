"""`plman init` and `plman link`."""

import shlex
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click
from sqlalchemy import select
from sqlalchemy.orm import Session

from plman.errors import InputError
from plman.sources import decode
from plman.terminal.printable import printable
from webapp.accounts import normal_login, set_password
from webapp.cli_options import USUAL_ADDRESS, data_option
from webapp.installation import Installation
from webapp.languages import N_
from webapp.models import Course, User, utc_now
from webapp.models.courses import DEMO_SLUG
from webapp.people import links
from webapp.people.administration import new_administrator, record
from webapp.people.details import checked_email, checked_id, checked_name, checked_password
from webapp.settings import FILE_NAME, Settings

Answer = TypeVar("Answer")


@click.command("init")
@data_option
@click.option("--login", help="The first administrator's login.  [default: admin]")
@click.option("--name", help="Their name.")
@click.option("--email", help="Their email, for password resets.")
@click.option("--url", help="The site's public address, such as https://plman.example.edu.")
@click.option("--password-stdin", is_flag=True, help="Read their password from standard input.")
def init_command(
    data: Path,
    login: str | None,
    name: str | None,
    email: str | None,
    url: str | None,
    password_stdin: bool,
) -> None:
    """Create a real installation and its first administrator.

    At a terminal it asks for what is missing. From a script it asks nothing, and without
    --password-stdin it prints a one-time link at which to choose the password.
    """
    if Installation.is_in(data):
        _refuse_if_in_use(Installation(data, any_schema=True))
    asks = sys.stdin.isatty() and not password_stdin

    def answer(
        given: str | None, question: str, usual: str, check: Callable[[str], Answer]
    ) -> Answer:
        if given is not None or not asks:
            return check(usual if given is None else given)
        return _ask(question, check, default=usual, show_default=bool(usual))

    login = answer(login, "The administrator's login", "admin", checked_id)
    name = answer(name, "Their name", "Administrator", checked_name)
    email = answer(email, "Their email (optional)", "", checked_email)
    settings = answer(url, "The site's public address (optional)", "", lambda u: Settings(url=u))
    password = _password(normal_login(login), password_stdin, asks)

    installation = Installation.prepare(data, settings)
    if settings.url and settings.url != installation.settings.url:
        raise InputError(f"{data / FILE_NAME} or PLMAN_URL decides the address. Leave --url out.")
    _refuse_if_in_use(installation)
    installation.upgrade()
    with installation.session.begin() as db:
        administrator = new_administrator(db, None, login, name, email)
        if password:
            set_password(administrator, password)
            then = f"log in as {administrator.login}."
        else:
            link = _url(installation, db, administrator)
            then = f"choose {administrator.login}'s password at {link}"
    click.echo(f"PLMan is installed in {installation.folder}. Its settings are in {FILE_NAME}.")
    click.echo(f"Start it with: plman serve --data {shlex.quote(str(data))}\nThen {then}")


@click.command("link")
@click.argument("login")
@data_option
def link_command(login: str, data: Path) -> None:
    """Print a one-time link that sets an account's password, such as an administrator's."""
    installation = Installation(data)
    with installation.session.begin() as db:
        account = db.scalar(select(User).filter_by(login=normal_login(login)))
        if not account:
            administrators = ", ".join(db.scalars(select(User.login).filter_by(is_admin=True)))
            raise InputError(f"No account has that login. Administrators: {administrators}.")
        url = _url(installation, db, account)
        record(db, None, account, N_("Made a link for %(login)s"))
    click.echo(url)


def _url(installation: Installation, db: Session, account: User) -> str:
    link = links.password_link(account, None)
    link.expires_at = utc_now() + links.RESET_LASTS
    url = links.hand_out(link, installation.settings.url or USUAL_ADDRESS)
    links.replace_links(db, [link])
    return url


def _refuse_if_in_use(installation: Installation) -> None:
    with installation.session() as db:
        if not installation.revision() or not db.scalar(select(User.id).limit(1)):
            return
        if db.scalar(select(Course.slug).order_by(Course.id).limit(1)) == DEMO_SLUG:
            raise InputError(
                f"{installation.folder} holds the demo. Stop it and move that folder away, or give"
                " the real site another with --data."
            )
    raise InputError(
        f"{installation.folder} already holds a site. Choose another folder with --data,"
        " or get into this one with: plman link LOGIN"
    )


def _password(login: str, from_stdin: bool, asks: bool) -> str | None:
    def check(typed: str) -> str:
        return checked_password(typed, login)

    if from_stdin:
        return check(decode(sys.stdin.buffer.read()).partition("\n")[0])
    return (
        _ask("Their password", check, hide_input=True, confirmation_prompt=True) if asks else None
    )


def _ask(question: str, check: Callable[[str], Answer], **how: Any) -> Answer:
    while True:
        try:
            return check(click.prompt(question, **how))
        except InputError as error:
            click.echo(printable(str(error)), err=True)
