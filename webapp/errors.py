"""Failures, as pages or as JSON, in the user's language."""

import logging
from typing import NoReturn

from flask import Flask, g, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_login import AnonymousUserMixin
from flask_wtf.csrf import CSRFError
from msgspec import DecodeError
from sqlalchemy.exc import DataError, OperationalError
from werkzeug.exceptions import HTTPException

from plman.errors import ControllerError, InputError, MazeError, SandboxError
from plman.sources import SIZE_LIMITS
from webapp.access import wants_json
from webapp.context import close_db
from webapp.feedback import worded
from webapp.objections import Objection

log = logging.getLogger(__name__)


class Problem(Exception):
    def __init__(self, status: int, message: str) -> None:
        self.status, self.message = status, message


def refuse(status: int, message: str) -> NoReturn:
    raise Problem(status, message)


def init_app(app: Flask) -> None:
    expected = Problem, HTTPException, DecodeError, InputError, ControllerError
    for kind in (*expected, MazeError, SandboxError):
        app.register_error_handler(kind, _respond)
    for failure in (OperationalError, DataError):
        app.register_error_handler(failure, _respond_without_database)


def _respond_without_database(error: Exception) -> ResponseReturnValue:
    """As to a stranger, since the user cannot be read now."""
    close_db(None)
    g.pop("member", None)
    g._login_user = AnonymousUserMixin()
    return _respond(error)


def _respond(error: Exception) -> ResponseReturnValue:
    status, message = _explain(error)
    if wants_json():
        return jsonify(error=message), status
    return render_template("error.html", status=status, message=message), status


def _explain(error: Exception) -> tuple[int, str]:
    match error:
        case Problem():
            return error.status, error.message
        case ControllerError():
            return 422, worded(error.report.errors[0]).message
        case Objection():
            return 400, error.worded()
        case DecodeError() | InputError():
            return 400, str(error)
        case CSRFError():
            return 403, _("This page has expired. Reload it and try again.")
        case HTTPException(code=413) if "upload_limit" in g:
            return 413, _("An upload here is at most %(size)d KiB.", size=g.upload_limit >> 10)
        case HTTPException(code=int(status)):
            return status, _http_message(status)
        case DataError():  # PostgreSQL cannot hold a NUL, or a huge number.
            return 400, _http_message(400)
        case OperationalError():
            log.error("the database failed", extra={"cause": error.orig})
            if request.method == "GET":
                return 503, _http_message(503)
            return 503, _("The site could not save this. Try again until it says that it has.")
        case MazeError():
            log.error("A maze failed: %s", error)
            return 500, _("This maze has a fault, which is not yours. Please tell your teacher.")
    log.error("The sandbox failed: %s", error)
    return 503, _http_message(503)


def _http_message(status: int) -> str:
    messages: dict[int, str] = {
        400: _("That request makes no sense here."),
        401: _("You are not logged in, or your token is not valid."),
        404: _("There is nothing here, or it is not yours to see."),
        413: _("A controller is at most %(size)d KiB.", size=SIZE_LIMITS["controller"] >> 10),
        429: _("Too many tries in a row. Wait a few minutes."),
        500: _("Something went wrong on our side. Try again in a moment."),
    }
    return messages.get(status) or messages[status // 100 * 100]
