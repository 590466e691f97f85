"""Two texts, line against line."""

from difflib import SequenceMatcher
from itertools import zip_longest

from msgspec import Struct

MOST_ALIGNED = 500
"""Aligning can take quadratic time, so longer texts are compared by line number."""

Line = tuple[int, str] | None


class Row(Struct, frozen=True):
    left: Line
    right: Line

    @property
    def differs(self) -> bool:
        return not (self.left and self.right and self.left[1] == self.right[1])


def side_by_side(first: str, second: str) -> list[Row]:
    texts = [text.removesuffix("\n").split("\n") for text in (first, second)]
    left, right = (list(enumerate(lines, start=1)) for lines in texts)
    if max(map(len, texts)) > MOST_ALIGNED:
        return [Row(*pair) for pair in zip_longest(left, right)]
    return [
        Row(*pair)
        for _kind, a, a_end, b, b_end in SequenceMatcher(None, texts[0], texts[1]).get_opcodes()
        for pair in zip_longest(left[a:a_end], right[b:b_end])
    ]
