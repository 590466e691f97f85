"""Makes and redeems one-time links. Only a token's hash is stored."""

import base64
import secrets
from collections.abc import Collection, Sequence
from datetime import timedelta

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from webapp.accounts import set_password, token_hash
from webapp.models import Link, Member, User, utc_now
from webapp.people.trust import courses_taught, manages

INVITATION_LASTS = timedelta(days=14)
RESET_LASTS = timedelta(days=2)
OWN_RESET_LASTS = timedelta(hours=2)


def awaits_invitation(member: Member) -> bool:
    """Someone who works through their learning platform needs no password."""
    if member.user.simulated:
        return False
    return member.unconfirmed or (member.user.password_hash is None and member.active_at is None)


def may_link(issuer: User, member: Member) -> bool:
    return not member.role.has_left and (member.unconfirmed or manages(issuer, member.user))


def address_of(member: Member) -> str | None:
    return member.invite_to if member.unconfirmed else member.user.email


def password_link(user: User, issuer: User | None) -> Link:
    lasts = RESET_LASTS if user.password_hash else INVITATION_LASTS
    expires = utc_now() + (lasts if issuer else OWN_RESET_LASTS)
    return Link(user_id=user.id, issuer_id=issuer.id if issuer else None, expires_at=expires)


def link_for(member: Member, issuer: User) -> Link:
    link = password_link(member.user, issuer)
    if member.unconfirmed:
        link.joins_id, link.expires_at = member.id, utc_now() + INVITATION_LASTS
    return link


def replace_links(db: Session, links: Sequence[Link]) -> None:
    """Each ends the last of its kind. Anyone may ask for a reset, so that ends no invitation."""

    def kind(link: Link) -> tuple[int, int | None, bool]:
        return link.user_id, link.joins_id, link.issuer_id is None

    kinds = set(map(kind, links))
    earlier = db.scalars(select(Link).where(Link.user_id.in_([link.user_id for link in links])))
    db.execute(delete(Link).where(Link.id.in_([old.id for old in earlier if kind(old) in kinds])))
    db.add_all(links)


def end_links(db: Session, user_ids: Collection[int]) -> None:
    """Those that set a password. An invitation to another course is that course's to end."""
    db.execute(delete(Link).where(Link.user_id.in_(user_ids), Link.joins_id.is_(None)))


def new_token() -> str:
    """120 bits, in letters that can be typed from a slip of paper."""
    return base64.b32encode(secrets.token_bytes(15)).decode().lower()


def url_of(site: str, token: str) -> str:
    return f"{site.rstrip('/')}/link/{token}"


def hand_out(link: Link, site: str) -> str:
    token = new_token()
    link.token_hash = token_hash(token)
    return url_of(site, token)


def live_link(db: Session, token: str) -> Link | None:
    """The link, if its issuer could still make it today."""
    link = db.scalar(select(Link).filter_by(token_hash=token_hash(token.lower())))
    if not link or link.expires_at < utc_now() or link.user.simulated:
        return None
    if link.issuer and link.joins:
        allowed = link.joins.course_id in courses_taught(link.issuer) or link.issuer.is_admin
        return link if allowed and not link.joins.role.has_left else None
    return link if not link.issuer or manages(link.issuer, link.user) else None


def sets_password(link: Link) -> bool:
    """Otherwise it asks for the password that the account has."""
    by_admin = link.issuer is not None and link.issuer.is_admin
    return link.joins is None or (by_admin and link.user.password_hash is None)


def suggested_email(link: Link) -> str | None:
    """Where the owner is about to vouch for the account, not one teacher's word alone."""
    vouches = link.joins or (link.issuer and link.issuer.is_admin and not link.mail_to)
    is_seconded = link.joins and link.joins.invite_to == link.user.email
    return None if link.user.sponsored and vouches and not is_seconded else link.user.email


def redeem(db: Session, link: Link, password: str, email: str | None) -> bool:
    """False if another request used it first. Whoever else was logged in is logged out."""
    if not db.scalar(delete(Link).filter_by(id=link.id).returning(Link.id)):
        return False
    user, issuer = link.user, link.issuer
    if link.joins:
        link.joins.unconfirmed, link.joins.invite_to, user.sponsored = False, None, False
    elif issuer and not issuer.is_admin:
        user.sponsored = True
    elif issuer and not link.mail_to:
        user.sponsored = False
    change_secrets(db, user, password, email)
    return True


def confirm_without_link(db: Session, member: Member, proved_email: str | None) -> None:
    """For a user whose identity their learning platform has proved."""
    user = member.user
    if user.email != member.invite_to:
        user.email = proved_email
    member.unconfirmed, member.invite_to = False, None
    user.sponsored, user.token_hash, user.session_key = False, None, secrets.token_urlsafe()
    db.execute(delete(Link).filter_by(joins_id=member.id))
    end_links(db, [user.id])


def change_secrets(db: Session, user: User, password: str, email: str | None) -> None:
    """Ends every other way into the account: logins, the personal token and links."""
    set_password(user, password)
    user.email, user.token_hash = email, None
    end_links(db, [user.id])
