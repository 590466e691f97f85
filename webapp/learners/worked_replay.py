"""A lesson's example, played, with why each rule was passed over on each turn."""

from functools import cache
from typing import Any

from msgspec import json, structs

from plman.debugger import Debugger, Trace, WhyNot
from plman.lessons import Example
from plman.stages import STANDARD_STAGES
from webapp.context import services
from webapp.feedback import worded

_SEED, _MOST_MOVES = 1, 50


def worked_replay(example: Example) -> Any:
    """What `worked-replay.js` needs, in the user's language."""
    trace, failures = _played(example)
    whole = {
        "source": example.controller,
        "replay": trace.game.replay,
        "outcome": trace.game.outcome,
        "trace": structs.asdict(trace) | {"game": None, "report": None},
        "failures": [[(clause, worded(why)) for clause, why in turn] for turn in failures],
    }
    return json.decode(json.encode(whole))


@cache
def _played(example: Example) -> tuple[Trace, list[list[tuple[int, WhyNot]]]]:
    with services().sandboxes.borrow() as sandbox:
        bans = STANDARD_STAGES[example.stage].bans
        debugger = Debugger(sandbox, example.maze, example.controller, bans=bans)
        trace = debugger.trace(_SEED, _MOST_MOVES)
        clauses = range(len(trace.clauses))
        asked = [
            [
                (n, debugger.why_not(_SEED, _MOST_MOVES, turn, n))
                for n in clauses
                if n not in each.fired
            ]
            for turn, each in enumerate(trace.turns, start=1)
        ]
    return trace, [[(n, why) for n, why in turn if why.verdict == "failed"] for turn in asked]
