"""One line of log for each request, by its route: an address may be a one-time link."""

import logging
import time
from typing import Any

from flask import Flask, Response, g, request

log = logging.getLogger(__name__)


class LoggedFlask(Flask):
    def log_exception(self, exc_info: Any) -> None:
        log.error("request failed", exc_info=exc_info, extra=_request())


def init_app(app: Flask) -> None:
    app.before_request(_start)
    app.after_request(_log)


def _start() -> None:
    g.started = time.monotonic()


def _log(response: Response) -> Response:
    if request.endpoint not in ("static", "health.health"):
        milliseconds = round(1000 * (time.monotonic() - g.started))
        log.info("request", extra=_request() | {"status": response.status_code, "ms": milliseconds})
    return response


def _request() -> dict[str, object]:
    user = g.get("_login_user")  # if it was read: logging must not ask the database
    return {
        "method": request.method,
        "route": request.url_rule and request.url_rule.rule,
        "user": user and vars(user).get("id"),
        "address": request.remote_addr,
    }
