"""Why a controller did what it did. See docs/feedback.md.

debugger = Debugger(sandbox, maze, controller)
trace = debugger.trace(seed, max_moves)
debugger.why_not(seed, max_moves, turn=12, clause=3)
rule_from_view(trace.views[trace.turns[11].view])
"""

from plman.debugger.results import (
    Clause,
    Difference,
    FactChange,
    Held,
    Reason,
    Span,
    Steered,
    Trace,
    Turn,
    View,
    WhyNot,
)
from plman.debugger.steering import steer
from plman.debugger.tracing import Debugger
from plman.debugger.views import differences, rule_from_view

__all__ = [
    "Clause",
    "Debugger",
    "Difference",
    "FactChange",
    "Held",
    "Reason",
    "Span",
    "Steered",
    "Trace",
    "Turn",
    "View",
    "WhyNot",
    "differences",
    "rule_from_view",
    "steer",
]
