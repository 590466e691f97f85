"""What a view can reach: the running site's services, and this request's database session."""

from dataclasses import dataclass
from typing import TypeVar, cast

from flask import current_app, g, request
from flask_limiter import Limiter
from flask_limiter.util import get_remote_address
from flask_login import current_user
from flask_wtf import CSRFProtect
from sqlalchemy.orm import Session

from plman.documents import from_json
from webapp.installation import Installation
from webapp.models import User
from webapp.operations.game_guard import GameGuard
from webapp.sandboxes import Sandboxes

Body = TypeVar("Body")

csrf = CSRFProtect()
limiter = Limiter(get_remote_address, in_memory_fallback_enabled=True, swallow_errors=True)


@dataclass
class Services:
    installation: Installation
    sandboxes: Sandboxes
    guard: GameGuard


def services() -> Services:
    return cast(Services, current_app.extensions["plman"])


def db() -> Session:
    if "db" not in g:
        g.db = services().installation.session()
    return cast(Session, g.db)


def close_db(_error: BaseException | None) -> None:
    if session := g.pop("db", None):
        session.close()


def can_mail() -> bool:
    return bool(services().installation.settings.smtp_url)


def site_address() -> str:
    """For a link shown to whoever asked for it. Mail never trusts the request's host."""
    return services().installation.settings.url or request.url_root


def user() -> User:
    return cast(User, current_user._get_current_object())


def json_body(shape: type[Body]) -> Body:
    return from_json(request.get_data(), shape)
