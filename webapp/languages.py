"""The site's languages. Its own words are in translations/; feedback is worded by `plman`."""

import tempfile
from functools import cache
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from flask import Flask, request
from flask_babel import Babel, get_locale
from flask_login import current_user

LANGUAGES = {"en": "English", "es": "Español"}
TRANSLATIONS = Path(__file__).with_name("translations")


def init_languages(app: Flask) -> None:
    Babel(app, default_translation_directories=_compiled().name, locale_selector=_chosen)


def N_(message: str) -> str:
    """Marks a message that is stored now, and translated when it is shown."""
    return message


def translated(message: str, code: str) -> str:
    """For words that are written outside a request."""
    entry = _catalogues()[code].get(message) if code in _catalogues() else None
    return str(entry.string) if entry and entry.string else message


def language() -> str:
    return str(get_locale().language)


@cache
def script_messages(code: str) -> dict[str, str]:
    """The translations that the browser's scripts need."""
    return {
        str(message.id): str(message.string)
        for message in _catalogues().get(code, ())
        if any(file.endswith(".js") for file, _line in message.locations)
    }


def _chosen() -> str:
    saved = current_user.language if current_user.is_authenticated else None
    chosen = request.cookies.get("language")
    return (
        saved
        or (chosen if chosen in LANGUAGES else None)
        or request.accept_languages.best_match(LANGUAGES, "en")
    )


@cache
def _catalogues() -> dict[str, Catalog]:
    catalogues = {}
    for path in TRANSLATIONS.glob("*.po"):
        with path.open("rb") as file:
            catalogues[path.stem] = read_po(file)
    return catalogues


@cache
def _compiled() -> tempfile.TemporaryDirectory[str]:
    """Compiled at start-up, so that there is no build step and no stale binary."""
    folder = tempfile.TemporaryDirectory(prefix="plman-translations-")
    for code, catalogue in _catalogues().items():
        messages = Path(folder.name, code, "LC_MESSAGES")
        messages.mkdir(parents=True)
        with (messages / "messages.mo").open("wb") as file:
            write_mo(file, catalogue)
    return folder
