"""The Flask application."""

from pathlib import Path

from flask import Flask, Response, g, request
from werkzeug.middleware.proxy_fix import ProxyFix

from plman.sources import SIZE_LIMITS
from webapp import access, errors, navigation, presentation
from webapp.context import Services, close_db, csrf, limiter
from webapp.installation import Installation
from webapp.languages import init_languages
from webapp.operations import request_log
from webapp.operations.game_guard import REDIS_OPTIONS, GameGuard
from webapp.sandboxes import Sandboxes
from webapp.views import blueprints

MOST_GAMES_AT_ONCE = 6
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self';"
    " img-src 'self'; font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none';"
    " frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def create_app(folder: str | Path, sandboxes: Sandboxes | None = None) -> Flask:
    installation = Installation(folder)
    sandboxes = sandboxes or Sandboxes(MOST_GAMES_AT_ONCE)
    redis_url = installation.settings.redis_url
    app = request_log.LoggedFlask(__name__)
    app.config.update(
        SECRET_KEY=installation.secret_key,
        SESSION_COOKIE_NAME="plman",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=installation.settings.is_https,
        RATELIMIT_STORAGE_URI=redis_url or "memory://",
        RATELIMIT_STORAGE_OPTIONS=REDIS_OPTIONS,
        WTF_CSRF_TIME_LIMIT=None,
        # Room for the largest controller, as JSON with its escapes.
        MAX_CONTENT_LENGTH=4 * SIZE_LIMITS["controller"],
    )
    if proxies := installation.settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=proxies, x_proto=1)  # type: ignore[method-assign]
    app.extensions["plman"] = Services(installation, sandboxes, GameGuard(redis_url))
    app.teardown_appcontext(close_db)
    app.after_request(_add_headers)
    init_languages(app)
    for part in (request_log, access, csrf, limiter, errors, navigation, presentation):
        part.init_app(app)
    for blueprint in blueprints():
        app.register_blueprint(blueprint)
    return app


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    if g.get("may_be_framed"):
        response.content_security_policy.frame_ancestors = "*"
    if request.endpoint != "static":
        # On a shared computer, Back must not show the last student's code.
        response.cache_control.no_store = True
    return response
