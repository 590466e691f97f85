"""A course's settings as the flat fields of a form. A stage's are named like `3.runs`."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from flask import has_request_context
from flask_babel import gettext as _
from msgspec import structs

from grading.course import TUTORIALS, Ladder, Stage
from grading.marks import format_mark
from grading.rules import FULL_MARK, Penalties, Rules
from plman.results import Ban
from webapp import typed
from webapp.forms import Form
from webapp.languages import N_
from webapp.models import CourseSettings
from webapp.people.courses import time_zones
from webapp.presentation import mark

MOST_POINTS = 100_000
DIFFICULTIES = range(1, 6)

_SWITCHES = ("time_zone", "rule_from_view", "leaderboard")
_LADDER_RULES = tuple(name for name in Ladder.__struct_fields__ if name != "stages")

Values = dict[str, Any]


class Field(NamedTuple):
    label: str
    """In English, as the audit log stores it."""
    read: Callable[[str], Any]
    show: Callable[[Any], str] = str
    optional: bool = False

    def text(self, value: Any) -> str:
        return "" if value is None else self.show(value)


def _whole(label: str, least: int, most: int, optional: bool = False) -> Field:
    return Field(label, partial(typed.whole, least=least, most=most), optional=optional)


def _decimal(label: str, most: int = FULL_MARK, optional: bool = False) -> Field:
    return Field(label, partial(typed.thousandths, most=most), _in_units, optional)


def _in_units(thousandths: int) -> str:
    """A command, which has no reader's language, can change settings too."""
    return mark(thousandths) if has_request_context() else format_mark(thousandths)


def _switch(label: str) -> Field:
    return Field(label, bool, lambda on: "✓" if on else "")


def _choice(label: str, choices: list[str]) -> Field:
    return Field(label, partial(typed.one_of, choices={each: each for each in choices}))


def zones(own: str) -> dict[str, str]:
    """A file of settings may have named one that the usual list leaves out."""
    return time_zones() | {own: own.replace("_", " ")}


def fields(zone: str) -> dict[str, Field]:
    """By the last part of their names. Dates are read and shown in that zone."""
    date = partial(typed.moment, zone=zone), partial(typed.on_the_clock, zone=zone), True
    return {
        "time_zone": _choice(N_("Time zone"), list(zones(zone))),
        "dealing": _choice(N_("Mazes dealt"), ["generated", "designed"]),
        "rule_from_view": _switch(N_("Offer “Make a rule from this view”")),
        "leaderboard": _switch(N_("Show the leaderboard")),
        "pass_mark": _decimal(N_("Mark that opens the next maze")),
        "distinct_difficulties": _switch(N_("Each difficulty once in a stage")),
        "minutes_between_submissions": _whole(N_("Minutes between submissions"), 0, 1440),
        "submissions_after_passing": _whole(N_("Submissions after passing"), 0, 1000, True),
        "unattempted_penalty_percent": _whole(N_("Per cent lost for a maze not submitted"), 0, 100),
        "opens": Field(N_("Opens"), *date),
        "closes": Field(N_("Closes"), *date),
        "mazes": _whole(N_("Mazes for each student"), 0, 20),
        "worth0": _decimal(N_("Points for a tutorial"), MOST_POINTS, True),
        "worth1": _decimal(N_("Points at difficulty 1"), MOST_POINTS, True),
        "worth2": _decimal(N_("Points at difficulty 2"), MOST_POINTS, True),
        "worth3": _decimal(N_("Points at difficulty 3"), MOST_POINTS, True),
        "worth4": _decimal(N_("Points at difficulty 4"), MOST_POINTS, True),
        "worth5": _decimal(N_("Points at difficulty 5"), MOST_POINTS, True),
        "runs": _whole(N_("Runs of a submission"), 1, 100),
        "max_moves": _whole(N_("Moves in a run"), 1, 5000),
        "collision": _decimal(N_("Collision")),
        "failed_attempt": _decimal(N_("Failed attempt")),
        "erroneous_action": _decimal(N_("Erroneous action")),
        "rule_failure": _decimal(N_("No rule applied")),
        "move_limit": _decimal(N_("Out of moves")),
        "warning": _decimal(N_("Warning")),
        Ban.DYNAMIC: _switch(N_("Ban dynamic predicates")),
        Ban.LIST_SENSOR: _switch(N_("Ban the list sensor")),
    }


def parts_of(name: str) -> tuple[int | None, str]:
    """The number of a field's stage, if it has one, and its key in `fields`."""
    stage, _dot, key = name.rpartition(".")
    return int(stage) if stage else None, key


def columns(ladder: Ladder) -> list[Stage]:
    """Its stages, and the standard ones that it leaves out, which show as having no mazes."""
    own = {stage.number for stage in ladder.stages}
    stages = list(ladder.stages)
    for standard in Ladder().stages:
        if standard.number not in own:
            later = (n for n, stage in enumerate(stages) if stage.number > standard.number)
            stages.insert(next(later, len(stages)), standard)
    return stages


def values_of(settings: CourseSettings) -> Values:
    ladder = settings.ladder
    values = {name: getattr(settings, name) for name in _SWITCHES} | {"dealing": settings.mazes}
    values |= {name: getattr(ladder, name) for name in _LADDER_RULES}
    for stage in columns(ladder):
        rules = stage.rules
        own: Values = {"runs": rules.runs, "max_moves": rules.max_moves}
        own |= structs.asdict(rules.penalties) | {ban: ban in rules.bans for ban in Ban}
        if not stage.exam:  # The rest of an exam is on its own form.
            own |= {"opens": stage.opens, "closes": stage.closes}
            own["mazes"] = stage.mazes if stage in ladder.stages else 0
            offered = [TUTORIALS] if stage.number == TUTORIALS else DIFFICULTIES
            own |= {f"worth{level}": stage.worth.get(level) for level in offered}
        values |= {f"{stage.number}.{key}": value for key, value in own.items()}
    return values


def texts_of(settings: CourseSettings, zone: str | None = None) -> dict[str, str]:
    known = fields(zone or settings.time_zone)
    values = values_of(settings)
    return {name: known[parts_of(name)[1]].text(value) for name, value in values.items()}


def edited(settings: CourseSettings, shown: CourseSettings, form: Form) -> CourseSettings | None:
    """Today's settings with what was changed on a form that showed `shown`. None if it has errors.

    So two teachers' changes add up, unless they are to the same field.
    """
    known, values, before = fields(shown.time_zone), values_of(settings), values_of(shown)
    for name, text in texts_of(shown).items():
        field, now_typed = known[parts_of(name)[1]], form.typed.get(name, "").strip()
        if now_typed == text or name not in values:
            continue
        value = form.read(name, field.read) if now_typed or not field.optional else None
        if name in form.errors or value == before[name]:
            continue
        if isinstance(value, datetime) and settings.time_zone != shown.time_zone:
            zone = settings.time_zone
            form.errors[name] = _("Someone else has just made the zone %(zone)s.", zone=zone)
        if values[name] not in (before[name], value):
            theirs = field.text(values[name]).replace("T", " ") or "–"
            form.errors[name] = _("Someone else has just made this %(value)s.", value=theirs)
        values[name] = value
    stages = [_stage(stage, values, form) for stage in columns(settings.ladder)]
    if not form.errors and not any(stage and not stage.exam for stage in stages):
        form.errors["0.mazes"] = _("A course needs at least one stage.")
    if form.errors:
        return None
    rules = {name: values[name] for name in _LADDER_RULES}
    ladder = structs.replace(settings.ladder, stages=tuple(filter(None, stages)), **rules)
    switches = {name: values[name] for name in _SWITCHES}
    return structs.replace(settings, ladder=ladder, mazes=values["dealing"], **switches)


def _stage(old: Stage, values: Values, form: Form) -> Stage | None:
    prefix = f"{old.number}."
    own = {name.removeprefix(prefix): v for name, v in values.items() if name.startswith(prefix)}
    penalties = Penalties(**{name: own[name] for name in Penalties.__struct_fields__})
    bans = frozenset(ban for ban in Ban if own[ban])
    rules = Rules(own["runs"], own["max_moves"], penalties, bans)
    if old.exam:
        return structs.replace(old, rules=rules)
    if not own["mazes"]:
        return None
    offered = {level: own.get(f"worth{level}") for level in (TUTORIALS, *DIFFICULTIES)}
    worth = {level: points for level, points in offered.items() if points is not None}
    if not worth:
        form.errors[f"{prefix}mazes"] = _("Give points to at least one difficulty.")
    elif own["opens"] and own["closes"] and own["closes"] <= own["opens"]:
        form.errors[f"{prefix}closes"] = _("A stage must open before it closes.")
    else:
        return Stage(old.number, own["mazes"], worth, rules, own["opens"], own["closes"])
    return None
