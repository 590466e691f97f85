"""Where the clauses, goals and arguments of a Prolog text are, to replace one and no more."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from plman.syntax import skeleton

_FULL_STOP = re.compile(r"(?<!=\.)\.(?=\s|\Z)")
_PUNCTUATION = re.compile(r"[][(){},;|]|->")
_NAME = re.compile(r"[a-z]\w*")


class Span(NamedTuple):
    start: int
    end: int


Change = tuple[Span, str]


class Outline:
    def __init__(self, text: str) -> None:
        self.text, self.code = text, skeleton(text)
        stops = [stop.start() for stop in _FULL_STOP.finditer(self.code)]
        self.clauses = self._between([-1, *stops])

    def __getitem__(self, span: Span) -> str:
        return self.text[span.start : span.end]

    def name(self, term: Span) -> str:
        found = _NAME.match(self.code, *term)
        return found[0] if found else ""

    def clauses_of(self, name: str) -> list[Span]:
        return [clause for clause in self.clauses if self.name(clause) == name]

    def arguments(self, term: Span) -> list[Span]:
        """None unless the whole term is `name(...)`."""
        opening = term.start + len(self.name(term))
        return self._inside(Span(opening, term.end), "()") if opening > term.start else []

    def items(self, term: Span) -> list[Span]:
        return self._inside(term, "[]")

    def goals(self, clause: Span) -> list[Span]:
        """None unless the clause is a rule whose body is a plain conjunction."""
        neck = self.code.find(":-", *clause)
        return self._parts(Span(neck + 2, clause.end)) if neck >= 0 else []

    def number(self, term: Span) -> int | None:
        return int(self[term]) if re.fullmatch(r"[0-9]{1,9}", self[term]) else None

    def mentions(self, term: Span, variable: str) -> bool:
        return variable in re.findall(r"\w+", self.code[term.start : term.end])

    def line(self, term: Span) -> int:
        return self.text.count("\n", 0, term.start) + 1

    def changed(self, changes: Iterable[Change]) -> str:
        pieces, done = [], 0
        for span, new in sorted(changes):
            pieces += [self.text[done : span.start], new]
            done = span.end
        return "".join([*pieces, self.text[done:]])

    def _inside(self, term: Span, brackets: str) -> list[Span]:
        written = self.code[term.start : term.end]
        if written[:1] + written[-1:] != brackets:
            return []
        return self._parts(Span(term.start + 1, term.end - 1))

    def _parts(self, span: Span) -> list[Span]:
        commas, depth = [], 0
        for mark in _PUNCTUATION.finditer(self.code, *span):
            depth += (mark[0] in "([{") - (mark[0] in ")]}")
            if depth < 0 or (depth == 0 and mark[0] in (";", "|", "->")):
                return []
            if depth == 0 and mark[0] == ",":
                commas.append(mark.start())
        return [] if depth else self._between([span.start - 1, *commas, span.end])

    def _between(self, separators: list[int]) -> list[Span]:
        spans = []
        for before, after in pairwise(separators):
            part = self.code[before + 1 : after]
            start = after - len(part.lstrip())
            spans.append(Span(start, start + len(part.strip())))
        return spans
