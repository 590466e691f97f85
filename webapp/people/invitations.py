"""Who in a course still needs a link, and getting one to them."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from webapp.collation import natural
from webapp.models import Link, Member, User, utc_now
from webapp.people.links import address_of, awaits_invitation, hand_out, link_for, replace_links
from webapp.people.mail import mail_links


class State(StrEnum):
    ACTIVE = "active"
    UNINVITED = "uninvited"
    SENDING = "sending"
    REFUSED = "refused"
    INVITED = "invited"
    EXPIRED = "expired"


class Slip(NamedTuple):
    member: Member
    link: Link
    url: str


def awaited(members: Iterable[Member]) -> list[Member]:
    return [member for member in members if not member.role.has_left and awaits_invitation(member)]


def last_links(db: Session, members: Iterable[Member]) -> dict[int, Link]:
    """By member id: the link that staff last made for each."""
    is_theirs = func.coalesce(Link.joins_id, Member.id) == Member.id
    joins_if_needed = Link.joins_id.is_not(None) == Member.unconfirmed
    links = select(Member.id, Link).join(Link, Link.user_id == Member.user_id)
    links = links.where(Member.id.in_([m.id for m in members]), Link.issuer_id.is_not(None))
    return dict(db.execute(links.where(is_theirs, joins_if_needed).order_by(Link.id)).all())


def state(member: Member, link: Link | None) -> State:
    if not awaits_invitation(member):
        return State.ACTIVE
    if not link:
        return State.UNINVITED
    if link.expires_at < utc_now():
        return State.EXPIRED
    if link.fault:
        return State.REFUSED
    return State.INVITED if link.token_hash else State.SENDING


def is_invited(link: Link | None) -> bool:
    """Whether they hold a link that a new one would end."""
    return bool(link and link.token_hash and link.expires_at >= utc_now())


def mail(db: Session, issuer: User, members: Sequence[Member], language: str) -> None:
    links = [link_for(member, issuer) for member in members]
    for member, link in zip(members, links, strict=True):
        link.mail_to, link.language = address_of(member), member.user.language or language
    mail_links(db, links)


def slips(db: Session, issuer: User, members: Sequence[Member], site: str) -> list[Slip]:
    """By group, as they are handed out."""
    by_group = sorted(members, key=lambda m: natural(m.group.name) if m.group else "")
    links = [link_for(member, issuer) for member in by_group]
    made = [Slip(m, link, hand_out(link, site)) for m, link in zip(by_group, links, strict=True)]
    replace_links(db, links)
    return made
