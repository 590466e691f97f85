"""Logs, as one JSON object a line on standard error. Give details with `extra={...}`.

No secret may reach them. A request is logged by its route and never by its address, which may be a
one-time link. Whatever else looks like a token, a query or a password in a URL is hidden.
"""

import json
import logging
import re
from datetime import UTC, datetime

from gunicorn.glogging import Logger

_STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime"}
_SECRETS = re.compile(
    r"""(?<=://)[^/\s]+(?=@)           # a login inside a URL
      | (?<=\w\?)[\w%.-]+=[^\s'"]*     # a query
      | (?<![\w-])(?=[\w-]*[A-Z\d])[\w-]{27,}  # a token, and not a long name from the code
    """,
    re.VERBOSE,
)


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "source": record.name,
            "pid": record.process,
            "event": record.getMessage(),
            **{name: value for name, value in vars(record).items() if name not in _STANDARD},
        }
        if record.exc_info:
            entry["traceback"] = self.formatException(record.exc_info)
        return json.dumps({name: _hidden(value) for name, value in entry.items()})


class ServerLog(Logger):  # type: ignore[misc]
    """Hands gunicorn's messages to the same handler."""

    def setup(self, cfg: object) -> None:
        self.error_log.propagate = True


def start_logging(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("webapp").setLevel(level)
    logging.captureWarnings(True)


def without_secrets(text: str) -> str:
    return _SECRETS.sub("[hidden]", text)


def _hidden(value: object) -> object:
    return value if isinstance(value, int | float | None) else without_secrets(str(value))
