"""Mails one-time links. A `Link` with an address and no token is the outbox."""

import smtplib
import ssl
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from urllib.parse import unquote, urlsplit

from babel.dates import format_timedelta
from sqlalchemy import select, update
from sqlalchemy.orm import Session

from webapp.accounts import token_hash
from webapp.jobs import Lane, Run, task
from webapp.languages import N_, translated
from webapp.models import Link, utc_now
from webapp.people.links import new_token, replace_links, url_of
from webapp.settings import Settings

_SECONDS_TO_WAIT = 20
_MOST_IN_ONE_CONNECTION = 20  # servers hang up on a client that sends many
_CLOSING = 421
"""The answer of a server that has nothing against this message."""
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


def mail_links(db: Session, links: Sequence[Link]) -> None:
    replace_links(db, links)
    send_links.start(db, None)


@task("mail-links", Lane.QUICK)
def send_links(run: Run) -> None:
    """If the server fails, what is left waits for the next try."""
    settings = run.installation.settings
    with run.installation.session() as db:
        while link := _next_to_send(db):
            with connected(settings) as server:
                for _sent in range(_MOST_IN_ONE_CONNECTION):
                    _send(db, server, settings, link)
                    if not (link := _next_to_send(db)):
                        break


def _send(db: Session, server: smtplib.SMTP, settings: Settings, link: Link) -> None:
    token = new_token()
    message = _message(link, settings, token)
    db.commit()  # so that no transaction waits on the network
    try:
        server.send_message(message)
        outcome = {"token_hash": token_hash(token)}
    except smtplib.SMTPRecipientsRefused as refusal:
        [(code, words)] = refusal.recipients.values()
        if code == _CLOSING:
            raise
        outcome = {"fault": f"{code} {words.decode(errors='replace')}"}
    except smtplib.SMTPDataError as refusal:
        if refusal.smtp_code == _CLOSING:
            raise
        outcome = {"fault": str(refusal)}
    db.execute(update(Link).filter_by(id=link.id).values(outcome))
    db.commit()
    db.expunge_all()


@contextmanager
def connected(settings: Settings) -> Iterator[smtplib.SMTP]:
    """Always encrypted, with the certificate checked, unless the server is on this machine."""
    url, tls = urlsplit(settings.smtp_url), ssl.create_default_context()
    host = url.hostname or ""
    with (
        smtplib.SMTP_SSL(host, url.port or 465, timeout=_SECONDS_TO_WAIT, context=tls)
        if url.scheme == "smtps"
        else smtplib.SMTP(host, url.port or 587, timeout=_SECONDS_TO_WAIT)
    ) as server:
        if url.scheme == "smtp" and host not in _THIS_MACHINE:
            server.starttls(context=tls)
        if url.username:
            server.login(unquote(url.username), unquote(url.password or ""))
        yield server


def _next_to_send(db: Session) -> Link | None:
    """The newest, so that one person's reset does not wait for a class's invitations."""
    unsent = select(Link).filter_by(token_hash=None, fault=None).where(Link.mail_to.is_not(None))
    return db.scalar(unsent.where(Link.expires_at > utc_now()).order_by(Link.id.desc()).limit(1))


def _message(link: Link, settings: Settings, token: str) -> EmailMessage:
    if link.joins:
        subject = N_("Join %(course)s on PLMan")
        what = N_("Open this link to join %(course)s, with the password that you already have:")
    elif link.user.password_hash:
        subject = N_("Choose a new password for PLMan")
        what = N_("Open this link to choose a new password. If you did not ask for it, ignore it:")
    else:
        subject = N_("Your invitation to PLMan")
        what = N_("You have a place on PLMan. Open this link to choose your password:")
    details = {
        "name": link.user.name,
        "login": link.user.login,
        "course": link.joins.course.name if link.joins else "",
        "time": format_timedelta(link.expires_at - utc_now(), threshold=3, locale=link.language),
    }

    def say(words: str) -> str:
        return translated(words, link.language) % details

    message = EmailMessage()
    message["From"], message["To"] = settings.mail_from, link.mail_to
    message["Subject"], message["Date"] = say(subject), formatdate()
    message["Message-ID"] = make_msgid(domain=urlsplit(settings.url).hostname)
    message["Auto-Submitted"] = "auto-generated"
    ending = say(N_("Your login is %(login)s. The link works once, within %(time)s."))
    paragraphs = say(N_("Hello, %(name)s.")), say(what), url_of(settings.url, token), ending
    message.set_content("\n\n".join(paragraphs), cte="quoted-printable")
    return message
