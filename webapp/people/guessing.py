"""Limits the guessing of passwords. No limit is by address alone, because a lab shares one.

A browser that has logged in to an account counts apart for that account, so a classmate cannot
lock its owner out by guessing.
"""

import hmac
from datetime import timedelta

from flask import current_app, request
from werkzeug import Response

from webapp.accounts import normal_login
from webapp.context import limiter, services

_COOKIE = "known"


def tried_login() -> str:
    return normal_login(request.form.get("login", ""))[:200]


def remember_browser(response: Response, login: str) -> None:
    secure = current_app.config["SESSION_COOKIE_SECURE"]
    response.set_cookie(
        _COOKIE, _proof(login), timedelta(days=365), secure=secure, httponly=True, samesite="Lax"
    )


def _proof(login: str) -> str:
    key = services().installation.secret_key.encode()
    return hmac.digest(key, f"{_COOKIE} {login}".encode(), "sha256").hex()


def _is_known_browser() -> bool:
    sent = request.cookies.get(_COOKIE, "")
    return hmac.compare_digest(sent.encode(), _proof(tried_login()).encode())


def _was_wrong(response: Response) -> bool:
    return response.status_code == 401


limit_from_one_place = limiter.limit(
    "10 per 5 minutes",
    key_func=lambda: f"{_COOKIE if _is_known_browser() else request.remote_addr} {tried_login()}",
    methods=["POST"],
    deduct_when=_was_wrong,
)
# More than one address can use up.
limit_from_everywhere = limiter.limit(
    "150 per hour",
    key_func=lambda: f"anywhere {tried_login()}",
    methods=["POST"],
    deduct_when=_was_wrong,
    exempt_when=_is_known_browser,
)
