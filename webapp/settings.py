"""How one installation is set up: `settings.toml` in its data folder, then the environment."""

import json
import os
from pathlib import Path
from urllib.parse import urlsplit

import msgspec

from plman.documents import read_toml
from plman.errors import InputError

FILE_NAME = "settings.toml"

_ESCAPES = "In a password inside a URL, write @ as %40, / as %2F, # as %23 and % as %25."
_HEADER = f"""\
# PLMan's settings. Remove the # before a setting to use it, then restart the site.
# An environment variable overrides each: PLMAN_URL for url, and so on.
# {_ESCAPES}
"""
_EXPLAINED: dict[str, tuple[str, str | int]] = {
    "url": (
        "The site's public address, for links in mail and for LTI. With https, cookies are Secure.",
        "https://plman.example.edu",
    ),
    "proxies": (
        "How many proxies stand in front. Their X-Forwarded-For and -Proto headers are believed.",
        1,
    ),
    "database_url": (
        "PostgreSQL, for many machines. Without it, the database is a file in this folder.",
        "postgresql://plman:PASSWORD@db.example.edu/plman",
    ),
    "redis_url": (
        "Redis, where several web processes share their limits. Without it, there is one process.",
        "redis://:PASSWORD@db.example.edu:6379/0",
    ),
    "smtp_url": (
        "The mail server: smtp:// for STARTTLS, or smtps://. Without it, no mail is sent.",
        "smtp://USER:PASSWORD@mail.example.edu:587",
    ),
    "mail_from": ("The sender of that mail.", "PLMan <plman@example.edu>"),
}
_SCHEMES = {
    "url": ("https", "http"),
    "database_url": ("postgresql", "postgres"),
    "redis_url": ("redis", "rediss"),
    "smtp_url": ("smtp", "smtps"),
}


class Settings(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    """Empty text means that a setting is not set."""

    url: str = ""
    """With no path, and no slash at its end."""
    proxies: int = 0
    database_url: str = ""
    redis_url: str = ""
    smtp_url: str = ""
    mail_from: str = ""

    def __post_init__(self) -> None:
        # No message repeats a value, which may hold a password.
        for name, schemes in _SCHEMES.items():
            setattr(self, name, value := getattr(self, name).strip())
            if value:
                _check_url(name, value, schemes)
        self.url = self.url.rstrip("/")
        if any(urlsplit(self.url)[2:]):
            raise InputError("The setting url must have no path: give the site a host of its own.")
        if self.proxies < 0:
            raise InputError("The setting proxies cannot be negative.")
        if self.smtp_url and "@" not in self.mail_from:
            raise InputError("With smtp_url, the setting mail_from must give a sender's address.")
        if self.smtp_url and not self.url:
            raise InputError("With smtp_url, the setting url must be set, for the links in mail.")

    @property
    def is_https(self) -> bool:
        return urlsplit(self.url).scheme == "https"


def variable_for(name: str) -> str:
    return f"PLMAN_{name.upper()}"


def read_settings(folder: Path) -> Settings:
    file = folder / FILE_NAME
    try:
        values = read_toml(file) if file.exists() else {}
        for name in _EXPLAINED:
            if variable_for(name) in os.environ:
                values[name] = os.environ[variable_for(name)].strip()
        return msgspec.convert(values, Settings, strict=False)
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}.") from None
    except msgspec.ValidationError as error:
        raise InputError(f"A setting is wrong, in {file} or the environment: {error}.") from None


def write_settings(folder: Path, settings: Settings) -> None:
    """The commented file. What is not set appears as an example."""
    paragraphs = [_HEADER]
    for name, (comment, example) in _EXPLAINED.items():
        value = getattr(settings, name)
        line = f"{name} = {json.dumps(value or example, ensure_ascii=False)}"
        paragraphs.append(f"# {comment}\n{line if value else f'# {line}'}\n")
    (folder / FILE_NAME).touch(mode=0o600)
    (folder / FILE_NAME).write_text("\n".join(paragraphs), encoding="utf-8")


def _check_url(name: str, value: str, schemes: tuple[str, ...]) -> None:
    try:
        parts = urlsplit(value)
        _ = parts.port
    except ValueError:
        raise InputError(f"The setting {name} has a wrong host or port. {_ESCAPES}") from None
    starts = tuple(f"{scheme}://" for scheme in schemes)
    if not value.startswith(starts):
        raise InputError(f"The setting {name} must start with {' or '.join(starts)}.")
    # SQLAlchemy ends a password at its first @, and would show the rest as a host.
    if "@" in parts.path + parts.fragment or (
        name == "database_url" and parts.netloc.count("@") > 1
    ):
        raise InputError(f"The setting {name} has an @ out of place. {_ESCAPES}")
    host = parts.hostname or ""
    if " " in host or (not host and name in ("url", "smtp_url")):
        raise InputError(f"The setting {name} names no host.")
