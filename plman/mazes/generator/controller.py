"""Writes a proving controller's text."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from plman.mazes.generator.board import atom
from plman.mazes.generator.induction import Rule
from plman.mazes.generator.texts import texts
from plman.mazes.generator.walker import NOTHING, Condition

_WIDTH = 100
_HEADER = ":- use_module('pl-man-game/main')."
_MEMORY = """:- dynamic memory/1.

% The one thing to keep in mind from turn to turn.
remember(Fact) :- retractall(memory(_)), assertz(memory(Fact))."""


class Section(NamedTuple):
    """The clauses that deal with one topic."""

    topic: str
    clauses: list[str]


def clause(action: str, *goals: str) -> str:
    head = f"do({action})"
    line = f"{head} :- {', '.join(goals)}." if goals else f"{head}."
    return line if len(line) <= _WIDTH else f"{head} :-\n    " + ",\n    ".join(goals) + "."


def sections_of(rules: Sequence[Rule]) -> list[Section]:
    return [
        Section(topic, [_written(rule) for rule in group])
        for topic, group in groupby(rules, key=lambda rule: rule.topic)
    ]


def controller_text(sections: Sequence[Section]) -> str:
    comments = texts().comments | {kind: each.comment for kind, each in texts().puzzles.items()}
    parts = ["\n".join([f"% {comments[topic]}", *clauses]) for topic, clauses in sections]
    return "\n\n".join([_HEADER, *([_MEMORY] if _remembers(sections) else []), *parts]) + "\n"


def count_rules(sections: Sequence[Section]) -> int:
    """All the clauses of the controller, helpers included."""
    return sum(len(section.clauses) for section in sections) + _remembers(sections)


def _remembers(sections: Sequence[Section]) -> bool:
    return any("remember(" in text for section in sections for text in section.clauses)


def _written(rule: Rule) -> str:
    action, remembering = rule.decision
    effects = [f"remember({remembering})"] if remembering else []
    return clause(action, *map(_goal, rule.conditions), *effects)


def _goal(condition: Condition) -> str:
    slot, value, holds = condition
    if (slot, value) == ("hand", NOTHING):
        goal, holds = "havingObject", not holds
    elif slot == "hand":
        goal = f"havingObject(name({value}))"
    elif slot == "memory":
        goal = f"memory({value})"
    else:
        goal = f"see(normal, {slot}, {atom(value)})"
    return goal if holds else f"\\+ {goal}"
