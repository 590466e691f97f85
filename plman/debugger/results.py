"""What the debugger reports, as plain data that converts to and from JSON.

Every Prolog term is text, as it would be typed: `'.'`, `k`, `1` and `'1'` all differ.
"""

from typing import Literal

from msgspec import Raw, Struct

from plman.environment import Neighbour, Side
from plman.results import Counters, Game, Outcome, Report


class Span(Struct, frozen=True):
    """A stretch of the controller. Lines and columns count from 1, and the end is exclusive."""

    line: int
    column: int
    end_line: int
    end_column: int


class Clause(Struct, frozen=True):
    """A fact or rule of the text. Elsewhere it is named by its index in `Trace.clauses`."""

    predicate: str
    """Such as `do/1`."""
    span: Span


class Held(Struct, frozen=True):
    appearance: str
    name: str | None


class View(Struct, frozen=True):
    """All that the sensors give."""

    near: dict[Neighbour, list[str]]
    """Each solution of `see(normal, ...)`: several on a shared cell, none outside the grid."""
    rays: dict[Side, str]
    """The list that `see(list, ...)` gives. Absent if it is banned, or the line leaves the grid."""
    holding: Held | None
    sounds: list[str]


class Difference(Struct, frozen=True):
    """One way to tell two views apart, as a goal that is true in each and false in the other."""

    sensor: str
    """A direction such as `up-left`, a ray such as `list up`, `holding` or `sounds`."""
    first: str
    second: str


class FactChange(Struct, frozen=True):
    """An edit to the facts shown for one dynamic predicate, which start as an empty list.

    In JavaScript: `shown[predicate].splice(start, removed, ...added)`.
    """

    predicate: str
    start: int
    removed: int
    added: list[str]
    count: int
    """How many it now has. Of a great many, only the first are shown."""


class Turn(Struct, frozen=True):
    """What the controller knew as a turn began, and what it made of that."""

    x: int
    y: int
    view: int
    """An index in `Trace.views`."""
    facts: list[FactChange]
    """What changed since the turn before began. `Trace.facts_at` adds these up."""
    action: str | None
    """None if no rule applied, or the controller was stopped."""
    clause: int | None
    """The clause that chose the action: in a sub-rule, if the main rule left the choice to one."""
    fired: list[int]
    """Every clause that took part in the answer, the main rule's first."""


class Trace(Struct, frozen=True):
    game: Game
    """As `Match.play` gives it, with its replay."""
    report: Report
    clauses: list[Clause]
    views: list[View]
    turns: list[Turn]
    """`turns[n - 1]` is turn n, whose events are `turns[n]` of the replay."""
    complete: bool
    """False if the controller was too slow to follow to the end, so later turns are missing."""

    def facts_at(self, turn: int) -> dict[str, list[str]]:
        """The facts shown for each dynamic predicate as that turn, counted from 1, began."""
        shown: dict[str, list[str]] = {}
        for change in (change for earlier in self.turns[:turn] for change in earlier.facts):
            facts = shown.setdefault(change.predicate, [])
            facts[change.start : change.start + change.removed] = change.added
        return shown


class Reason(Struct, frozen=True):
    """A goal that stood in a clause's way. `code` and `details` word it, as for a diagnostic."""

    code: str
    details: dict[str, str]
    message: str
    span: Span
    goal: str
    """With the values that its variables had."""
    bindings: dict[str, str]
    """The clause's variables that had a value by then."""
    gave: list[str] | None
    """For a sensor or a dynamic predicate: what was true instead, as goals."""
    because: list["Reason"]
    """For a sub-rule or a `;`: what failed in each alternative. For a `not`: what succeeded."""


Verdict = Literal[
    "fired",  # it took part in the answer
    "failed",  # `reasons` has the goal
    "stopped",  # the controller was stopped in it, at the goal in `reasons`
    "earlier_clause",  # it was not tried, because `winner` succeeded first; see `reasons` too
    "cut_off",  # it was not tried, because of a cut in `winner`
    "head_mismatch",  # its predicate was called, with other arguments
    "not_called",  # its predicate was not called
    "not_reached",  # it was not tried, because the controller was stopped or for another reason
    "not_used",  # it succeeded, and the answer did not come of that
    "dynamic",  # it belongs to a dynamic predicate: see the turn's facts
    "unknown",  # the turn was too long to follow
]


class WhyNot(Struct, frozen=True):
    """What became of a clause in one turn. `code` and `details` word it, as for a diagnostic."""

    verdict: Verdict
    code: str
    details: dict[str, str]
    message: str
    reasons: list[Reason] = []
    """The first goal that never succeeded, or would not have: once for each set of values tried."""
    winner: int | None = None


class Steered(Counters, frozen=True, kw_only=True):
    """A game after some actions."""

    outcome: Outcome | None
    """None until the game is over."""
    view: View
    replay: Raw
