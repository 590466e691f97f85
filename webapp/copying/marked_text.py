"""A program's text, cut into the clauses that a pair shares and what lies between them."""

from collections.abc import Iterator
from typing import NamedTuple

from webapp.models import SharedClause


class Stretch(NamedTuple):
    text: str
    clause: SharedClause | None = None
    number: int | None = None
    """The same on both sides. Only a clause that counts has one."""
    is_target: bool = False
    """Whether the other side's links lead here, as they do to the first of a repeated clause."""


def stretches(text: str, clauses: list[SharedClause], side: int) -> Iterator[Stretch]:
    numbers = iter(range(1, len(clauses) + 1))
    numbered = [(clause, next(numbers) if clause.counts else None) for clause in clauses]
    places = [(span, *each) for each in numbered for span in each[0].spans[side]]
    at = 0
    for (start, end), clause, number in sorted(places, key=lambda place: place[0]):
        yield Stretch(text[at:start])
        yield Stretch(text[start:end], clause, number, (start, end) == clause.spans[side][0])
        at = end
    yield Stretch(text[at:])
