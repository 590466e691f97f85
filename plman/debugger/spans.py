"""From the engine's offsets to lines and columns."""

import re
from bisect import bisect_right

from plman.debugger.results import Span


class Spans:
    def __init__(self, text: str) -> None:
        self._line_starts = [0, *(line_end.end() for line_end in re.finditer("\n", text))]

    def of(self, start: int, end: int) -> Span:
        return Span(*self.place(start), *self.place(end))

    def place(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1
