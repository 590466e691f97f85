"""Cells, and which of them lead to which."""

from collections.abc import Callable, Iterable

Place = tuple[int, int]
"""x and y, from the top left."""


def beside(place: Place) -> list[Place]:
    x, y = place
    return [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]


def reachable(starts: set[Place], leads_to: Callable[[Place], Iterable[Place]]) -> set[Place]:
    seen, waiting = set(starts), list(starts)
    while waiting:
        fresh = set(leads_to(waiting.pop())) - seen
        seen |= fresh
        waiting.extend(fresh)
    return seen


def first_in_reading_order(places: Iterable[Place]) -> Place:
    return min(places, key=lambda place: place[::-1])
