"""The OpenID Connect handshake of a launch, kept in the database so that any process can go on.

1. `begin` sends the browser to the platform with a state, which it also gets as a cookie.
2. `answer` takes the platform's token, once. That POST comes from another site, so it brings no
   cookie, and proves nothing about the browser. It is given a ticket.
3. `arrive` is a GET, which does bring cookies. Only a browser that both began the launch and
   brought the token has the state and the ticket.
"""

import secrets
from collections.abc import Mapping
from datetime import timedelta
from typing import Any
from urllib.parse import urlencode

import jwt
import msgspec
from pylti1p3.contrib.flask.message_launch import FlaskMessageLaunch
from pylti1p3.exception import LtiException, LtiKeyException
from pylti1p3.message_launch import MessageLaunch
from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from webapp.languages import N_
from webapp.lti.claims import Launch
from webapp.lti.platforms import Client, configuration
from webapp.models import Handshake, Platform, utc_now

LIFETIME = timedelta(minutes=15)
_SECONDS_OF_CLOCK_SKEW = 60
STALE = N_("This launch has expired or was already used. Open PLMan again from your LMS.")


class LaunchRefused(Exception):
    def __init__(self, message: str, cause: object = "") -> None:
        self.message = message
        """For the user. It is translated when it is shown."""
        self.cause = str(cause)[:300]
        """For the administrator."""


def platform_asking(db: Session, asked: Mapping[str, str]) -> Platform:
    """A platform may leave its client ID out, if it has only one."""
    issuer, client_id = asked.get("iss", ""), asked.get("client_id")
    found = [
        platform
        for platform in db.scalars(select(Platform))
        if platform.issuer == issuer and client_id in (None, platform.client_id)
    ]
    if len(found) != 1 or not asked.get("login_hint"):
        raise LaunchRefused(
            N_("This LMS is not registered in PLMan. Please tell its administrator."),
            f"iss={issuer} client_id={client_id or ''}",
        )
    return found[0]


def begin(
    db: Session, platform: Platform, asked: Mapping[str, str], launch_url: str
) -> tuple[str, str]:
    """The state, and where to send the browser."""
    state, nonce = secrets.token_hex(16), secrets.token_urlsafe()
    db.execute(delete(Handshake).where(Handshake.expires_at < utc_now()))
    db.add(Handshake(platform=platform, state=state, nonce=nonce, expires_at=utc_now() + LIFETIME))
    db.commit()
    query = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": platform.client_id,
        "redirect_uri": launch_url,
        "state": state,
        "nonce": nonce,
    } | {hint: asked[hint] for hint in ("login_hint", "lti_message_hint") if hint in asked}
    return state, platform.auth_url + ("&" if "?" in platform.auth_url else "?") + urlencode(query)


def answer(db: Session, form: Mapping[str, str]) -> str:
    """The ticket."""
    state, ticket = form.get("state", ""), secrets.token_urlsafe()
    unanswered = Handshake.ticket.is_(None), Handshake.expires_at > utc_now()
    spend = update(Handshake).where(Handshake.state == state, *unanswered).values(ticket=ticket)
    handshake = db.scalar(spend.returning(Handshake)) if state.isalnum() else None
    db.commit()
    if not handshake:
        raise LaunchRefused(STALE)
    if "error" in form:
        raise LaunchRefused(
            N_("Your LMS did not confirm who you are. Log in to it, and open PLMan again."),
            f"{form['error']} {form.get('error_description', '')}",
        )
    handshake.launch = msgspec.json.encode(_verified(handshake, form.get("id_token", ""))).decode()
    db.commit()
    return ticket


def arrive(db: Session, ticket: str, states: list[str]) -> Handshake:
    """Its ticket is replaced, since the first is in the browser's history."""
    handshake = pending(db, ticket)
    if handshake.state not in states:
        raise LaunchRefused(
            N_("This launch began in another browser, or cookies are blocked for PLMan.")
        )
    spend = update(Handshake).filter_by(ticket=ticket).values(ticket=secrets.token_urlsafe())
    spent: Handshake | None = db.scalar(spend.returning(Handshake))
    db.commit()
    if not spent:
        raise LaunchRefused(STALE)
    return spent


def pending(db: Session, ticket: str) -> Handshake:
    verified = Handshake.launch.is_not(None), Handshake.expires_at > utc_now()
    with_ticket = select(Handshake).filter_by(ticket=ticket).where(*verified)
    if not ticket.isprintable() or not (handshake := db.scalar(with_ticket)):
        raise LaunchRefused(STALE)
    return handshake


def launch_of(handshake: Handshake) -> Launch:
    return msgspec.json.decode(handshake.launch or "", type=Launch)


def _verified(handshake: Handshake, token: str) -> Launch:
    platform = handshake.platform
    try:
        with Client() as client:
            # It gets no request, since only its checks of a token are used.
            message = FlaskMessageLaunch(None, configuration(platform), requests_session=client)
            key = _signing_key(message.set_auto_validation(False), platform, token)
        claims: Any = jwt.decode(
            token,
            key,
            algorithms=["RS256"],
            audience=platform.client_id,
            issuer=platform.issuer,
            leeway=_SECONDS_OF_CLOCK_SKEW,
            options={"require": ["exp", "iat", "nonce"]},
        )
        if claims["nonce"] != handshake.nonce:
            raise LtiException("The nonce is that of another launch.")
        is_ours_alone = claims["aud"] in (platform.client_id, [platform.client_id])
        if claims.get("azp", platform.client_id if is_ours_alone else None) != platform.client_id:
            raise LtiException("The token was issued to another tool.")
        if not message.set_jwt({"body": claims}).is_resource_launch():
            raise LtiException("Only LtiResourceLinkRequest is supported. Turn deep linking off.")
        launch = msgspec.convert(claims, Launch)
        message.validate_deployment().validate_message()
    except (LtiException, jwt.PyJWTError, msgspec.ValidationError, UnicodeError) as error:
        invalid = N_(
            "Your LMS sent a launch that PLMan cannot accept. Please tell its administrator."
        )
        raise LaunchRefused(invalid, error) from error
    return launch


def _signing_key(message: MessageLaunch[Any, Any, Any, Any], platform: Platform, token: str) -> str:
    """It comes from the platform that the launch began with, whatever the token says."""
    header: Any = jwt.get_unverified_header(token)
    message.set_jwt({"header": header, "body": {"iss": platform.issuer, "aud": platform.client_id}})
    try:
        return message.validate_registration().get_public_key()[0]
    except (LtiKeyException, LookupError, TypeError, AttributeError) as error:
        # pylti1p3 trusts the shape of a key set, and quotes whatever came in its place.
        raise LtiException(f"No key at {platform.keys_url} fits the token.") from error
