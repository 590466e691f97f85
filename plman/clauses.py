"""Programs as Prolog's own reader sees them. They are read in the sandbox, and never run."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from plman.errors import SandboxError
from plman.runner import EngineDied, Runner
from plman.session import Session
from plman.syntax import without_comments

Tree = Any
"""A variable's number, a constant's text, or [name, *arguments]: see prolog/program/trees.pl."""

UNREADABLE = "<unreadable>"
"""The name of a tree that holds the words and signs of a clause with a syntax error."""

_MOST_CHARACTERS_AT_ONCE = 1 << 18
_MOST_PIECES = 200
_CLAUSE_START = re.compile(r"^(?=[ \t]*(?:do\(|:-|[a-z][^\n:]{0,200}:-))|(?<=\.\n)", re.M)
_TOKEN = re.compile(r"([A-Z_]\w*)|'(.)'|(\w+|\S)")


class Clause(Struct, frozen=True, array_like=True, gc=False):
    start: int
    end: int
    tree: Tree

    @property
    def is_directive(self) -> bool:
        return type(self.tree) is list and self.tree[:-1] in ([":-"], ["?-"])


_Reading = tuple[list[Clause], list[tuple[int, int]]]


def read_clauses(runner: Runner, texts: Sequence[str]) -> list[list[Clause]]:
    """Each text's clauses and directives, in order. A text too much for Prolog has none."""
    programs = []
    for text, (clauses, unreadable) in zip(texts, _read(runner, texts), strict=True):
        if unreadable:
            clauses += _salvage(runner, text, unreadable)
        programs.append(sorted(clauses, key=lambda clause: clause.start))
    return programs


def _read(runner: Runner, texts: Sequence[str]) -> list[_Reading]:
    half = len(texts) // 2
    if not half or sum(map(len, texts)) <= _MOST_CHARACTERS_AT_ONCE:
        runner.renew()
        runner.versions()  # A sandbox that cannot start is no fault of the texts.
        runner.tenant = session = Session(runner, {})
        try:
            return session.ask(list[_Reading], "read_trees", texts)
        except (EngineDied, SandboxError):
            if not half:
                return [([], [])]
    return _read(runner, texts[:half]) + _read(runner, texts[half:])


def _salvage(runner: Runner, text: str, stretches: list[tuple[int, int]]) -> list[Clause]:
    """A lost full stop or quote takes the next clauses with it, so they are read one by one."""
    pieces = []
    for start, end in stretches:
        for piece in _CLAUSE_START.split(without_comments(text[start:end])):
            if code := piece.strip().removesuffix("."):
                pieces.append((start + len(piece) - len(piece.lstrip()), code))
            start += len(piece)
    del pieces[_MOST_PIECES:]
    readings = _read(runner, [code + "\n." for _, code in pieces])
    clauses = []
    for (start, code), (found, unreadable) in zip(pieces, readings, strict=True):
        clauses += [Clause(start + each.start, start + each.end, each.tree) for each in found]
        if unreadable and not found:
            tokens = [quoted or sign or "_" for _, quoted, sign in _TOKEN.findall(code)]
            clauses.append(Clause(start, start + len(code), [UNREADABLE, *tokens]))
    return clauses
