"""The site's languages. Its own words are in translations/; feedback is worded by `plman`."""

import io
from functools import cache
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import NullTranslations, Translations
from flask import Flask, request
from flask_babel import Babel, Domain, get_locale
from flask_login import current_user

LANGUAGES = {"en": "English", "es": "Español"}
TRANSLATIONS = Path(__file__).with_name("translations")


class _FromCatalogues(Domain):  # type: ignore[misc]
    def get_translations(self) -> NullTranslations:
        return _compiled(language())


def init_languages(app: Flask) -> None:
    Babel(app, locale_selector=_chosen).domain_instance = _FromCatalogues()
    for code in LANGUAGES:
        _compiled(code)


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
def _compiled(code: str) -> NullTranslations:
    """In memory, so that there is no build step and no stale binary."""
    if code not in _catalogues():
        return NullTranslations()
    file = io.BytesIO()
    write_mo(file, _catalogues()[code])
    file.seek(0)
    return Translations(file)
