"""Reads what staff type into forms, and writes values as they would type them."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

from webapp.languages import N_
from webapp.objections import Objection
from webapp.presentation import mark

Value = TypeVar("Value")

LONGEST_REASON = 500
_YEARS = range(2000, 2200)


def whole(text: str, least: int, most: int, field: str = "") -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text) or not least <= int(text) <= most:
        message = N_("Type a whole number from %(least)d to %(most)d.")
        raise Objection(message, field, least=least, most=most)
    return int(text)


def thousandths(text: str, most: int) -> int:
    """A decimal comma is as good as a point. Nothing typed here is big enough to be grouped."""
    if re.fullmatch(r"[0-9]{1,6}([.,'][0-9]{0,3})?|[.,][0-9]{1,3}", text):
        value = int(Decimal(re.sub("[,']", ".", text)) * 1000)
        if value <= most:
            return value
    raise Objection(
        N_("Type a number from 0 to %(most)s, with up to three decimals."), most=mark(most)
    )


def moment(text: str, zone: str) -> datetime:
    """A time on the zone's clocks, in UTC. One that they skip or repeat is refused."""
    try:
        wall = datetime.fromisoformat(text)
    except ValueError:
        wall = None
    if not wall or wall.year not in _YEARS or ":" not in text:
        raise Objection(N_("Give a date and a time, as in 2030-03-01 23:59."))
    if wall.tzinfo:
        return wall.astimezone(UTC)
    first, second = (wall.replace(tzinfo=ZoneInfo(zone), fold=n).astimezone(UTC) for n in (0, 1))
    if first > second:
        raise Objection(
            N_("Clocks in %(zone)s skip that time. Pick one before or after."), zone=zone
        )
    if first < second:
        raise Objection(
            N_("Clocks in %(zone)s show that time twice. Pick one before or after."), zone=zone
        )
    return first


def on_the_clock(instant: datetime | None, zone: str) -> str:
    return f"{instant.astimezone(ZoneInfo(zone)):%Y-%m-%dT%H:%M}" if instant else ""


def dated(instant: datetime | None, zone: str) -> str:
    """For the audit log, which is read in any language."""
    return f"{on_the_clock(instant, zone).replace('T', ' ')} ({zone})" if instant else ""


def one_of(text: str, choices: Mapping[Any, Value]) -> Value:
    for key, choice in choices.items():
        if str(key) == text:
            return choice
    raise Objection(N_("Pick one from the list."))


def reason(text: str) -> str:
    if not text or len(text) > LONGEST_REASON or "\0" in text:
        raise Objection(N_("Give a reason, in at most %(n)d characters."), n=LONGEST_REASON)
    return text
