"""Shows a long list a page at a time."""

from dataclasses import dataclass

from flask import request


@dataclass(frozen=True)
class Page:
    number: int
    last: int
    rows: slice


def page_of(total: int, size: int = 100) -> Page:
    """The page that the request asks for, or the nearest that exists."""
    last = max(1, -(-total // size))
    number = min(max(1, request.args.get("page", 1, int)), last)
    return Page(number, last, slice((number - 1) * size, number * size))
