"""Words and formats that several pages share."""

from datetime import datetime, timedelta
from decimal import Decimal
from functools import cache
from urllib.parse import urlencode

from babel.dates import format_datetime, get_timezone
from babel.numbers import format_decimal
from flask import Flask, request
from flask_babel import get_translations
from flask_babel import gettext as _
from markdown_it import MarkdownIt
from markupsafe import Markup
from msgspec import structs

from grading.achievements import Achievement
from grading.course import TUTORIALS, Stage
from grading.ladder import Refusal
from plman.stages import EXAM
from webapp.languages import LANGUAGES, N_, language, script_messages
from webapp.models import Assignment, AuditEntry, Course, MazeVersion, Story, utc_now
from webapp.people.details import SHORTEST_PASSWORD

_MARKDOWN = MarkdownIt("js-default")  # escapes HTML


def init_app(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    for function in (mark, points, when, markdown, with_code, told):
        app.add_template_filter(function)
    for helper in (language, script_messages, stage_name, story, badge, theme, url_with, utc_now):
        app.add_template_global(helper)
    app.add_template_global(story_of)
    app.add_template_global(exam_clock)
    app.jinja_env.globals["LANGUAGES"] = LANGUAGES
    app.jinja_env.globals["SHORTEST_PASSWORD"] = SHORTEST_PASSWORD


def mark(thousandths: int) -> str:
    return _decimal(thousandths, "0.###", language())


def points(thousandths: int) -> str:
    return _decimal(thousandths, "0.000", language())


@cache
def _decimal(thousandths: int, pattern: str, code: str) -> str:
    return format_decimal(Decimal(thousandths) / 1000, pattern, code)


def when(moment: datetime, course: Course) -> str:
    zone = course.settings.time_zone
    return f"{format_datetime(moment, 'd MMM y, HH:mm', get_timezone(zone), language())} ({zone})"


def told(entry: AuditEntry, course: Course) -> str:
    """Its stored message, with any setting, mark and exam in it, in the reader's language."""
    translate, details = get_translations().gettext, dict(entry.details)
    if "setting" in details:
        details["setting"] = translate(details["setting"])
    if "mark" in details:
        details["mark"] = mark(int(Decimal(details["mark"]) * 1000))
    for stage in course.ladder.stages:
        if stage.exam and details.get("stage") == str(stage.number):
            details["stage"] += f" · {stage_name(stage)}"
    return str(translate(entry.message) % details)


def markdown(text: str) -> Markup:
    return Markup(_MARKDOWN.render(text))


def with_code(text: str) -> Markup:
    """Plain text, with code between backticks."""
    parts = enumerate(text.split("`"))
    return Markup().join(Markup("<code>%s</code>") % part if n % 2 else part for n, part in parts)


def url_with(**changes: object) -> str:
    """This page, with some of its query changed. None removes a part."""
    query = {**request.args.to_dict(), **changes}
    return "?" + urlencode({name: value for name, value in query.items() if value is not None})


def theme() -> str | None:
    return chosen if (chosen := request.cookies.get("theme")) in ("light", "dark") else None


def story(assignment: Assignment) -> Story:
    return story_of(assignment.version)


def story_of(version: MazeVersion) -> Story:
    """In the user's language, with what is blank there taken from another."""
    stories = sorted(version.stories.items(), key=lambda pair: pair[0] != language())
    parts = zip(*(structs.astuple(story) for _code, story in stories), strict=True)
    return Story(*(next(filter(None, each), each[0]) for each in parts))


def stage_name(stage: Stage) -> str:
    if stage.exam:
        return str(_("Exam %(n)d", n=stage.number - EXAM + 1) if stage.number > EXAM else _("Exam"))
    return str(_("Tutorials") if stage.number == TUTORIALS else _("Stage %(n)d", n=stage.number))


def exam_clock(stage: Stage) -> dict[str, object]:
    """The seconds to an exam's start, or to its end."""
    now = utc_now()
    state = "early" if stage.is_early(now) else "over" if stage.is_late(now) else "open"
    until = {"early": stage.opens, "open": stage.closes}.get(state)
    return {"state": state, "seconds": (until - now).total_seconds() if until else None}


def badge(achievement: Achievement) -> dict[str, str]:
    name, how = {
        Achievement.FIRST_STEPS: (N_("First steps"), N_("Pass a maze.")),
        Achievement.CLEAN_RUN: (N_("Clean run"), N_("Get a 10: every dot and no slips.")),
        Achievement.COMEBACK: (N_("Comeback"), N_("Pass a maze where you had scored under 5.")),
        Achievement.POLISH: (N_("Polish"), N_("Go back to a maze you passed, and make it a 10.")),
        Achievement.FEWER_RULES: (N_("Less is more"), N_("Get a 10 again, with fewer rules.")),
        Achievement.DARING: (N_("Daring"), N_("Pass a maze of difficulty 4 or 5.")),
    }[achievement]
    return {"id": achievement.value, "name": _(name), "how": _(how)}


def refusal_message(refusal: Refusal, course: Course) -> str:
    if refusal.until:
        next_minute = refusal.until + timedelta(seconds=59)
        return str(_("You can submit again at %(time)s.", time=when(next_minute, course)))
    if refusal.reason is Refusal.Reason.CLOSED:
        return str(_("This stage does not take submissions now."))
    if refusal.reason is Refusal.Reason.REPLACED:
        return str(
            _("Your teacher has dealt you another maze in place of this one. It is on the map.")
        )
    return str(_("You have no submissions left for this maze."))
