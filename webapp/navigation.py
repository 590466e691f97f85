"""The menus beside the staff's pages."""

from typing import NamedTuple

from flask import Flask, request, url_for
from flask_babel import gettext as _

from webapp.models import Member, Role

_FOR_ASSISTANTS = {"lab", "queue", "forecast", "levels", "gradebook", "copying"}


class Menu(NamedTuple):
    sections: dict[str, dict[str, str]]
    """Under each heading, the text for each address."""

    @property
    def current(self) -> str | None:
        """The longest address that this page's lies under."""
        here = f"{request.script_root}{request.path}/"
        urls = (url for links in self.sections.values() for url in links)
        return max((url for url in urls if here.startswith(f"{url}/")), key=len, default=None)


def init_app(app: Flask) -> None:
    app.add_template_global(teaching_menu)
    app.add_template_global(administration_menu)


def teaching_menu(viewer: Member) -> Menu:
    """In the order of a term."""
    term = {
        _("Prepare"): {
            "people.everyone": _("People"),
            "settings.edit": _("Rules and dates"),
            "mazes.pool": _("Mazes"),
            "lms.status": _("Moodle or Canvas"),
        },
        _("Teach"): {
            "lab.live": _("Live lab"),
            "queue.queue": _("Marking queue"),
            "forecast.students": _("Forecast"),
            "levels.students": _("Levels and ratings"),
        },
        _("Assess"): {
            "extensions.overview": _("Extensions"),
            "exams.overview": _("Exams"),
            "copying.pairs": _("Similar programs"),
            "regrades.overview": _("Regrade"),
            "gradebook.students": _("Gradebook"),
        },
        _("Manage"): {"audit.log": _("Audit log"), "course.details": _("Rename or copy")},
    }
    sections: dict[str, dict[str, str]] = {}
    for heading, pages in term.items():
        for page, text in pages.items():
            if viewer.role is Role.TEACHER or page.partition(".")[0] in _FOR_ASSISTANTS:
                sections.setdefault(heading, {})[url_for(page, slug=viewer.course.slug)] = text
    return Menu(sections)


def administration_menu() -> Menu:
    pages = {
        "administration.courses": _("Courses"),
        "administration.accounts": _("Accounts"),
        "engines.choose": _("Engines"),
        "platforms.register": _("Moodle or Canvas"),
    }
    return Menu({"": {url_for(page): text for page, text in pages.items()}})
