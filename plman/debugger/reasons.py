"""From the steps that Prolog took in a turn to the reason that a clause did not fire."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Literal

from msgspec import Struct, structs

from plman.debugger.results import Reason, Verdict, WhyNot
from plman.debugger.spans import Spans
from plman.wording import word

MOST_ATTEMPTS = 4
MOST_ALTERNATIVES = 12
MOST_REASONS = 100


class Step(Struct):
    """A clause that was entered or a goal that was called. See prolog/debugger/watcher.pl."""

    id: int
    parent: int
    kind: Literal[
        "clause", "branch", "choice", "negation", "sequence", "rule", "sensor", "fact", "built_in"
    ]
    start: int
    end: int
    succeeded: bool
    text: str = ""
    bindings: dict[str, str] = {}
    clause: int | None = None
    """For a clause: its index."""
    fits: bool | None = None
    """For a call to the watched clause's predicate: whether it unifies with that clause's head."""
    gave: list[str] | None = None


class Search(Struct):
    ending: Literal["decided", "stopped", "too_long", "dynamic", "no_such_turn", "no_such_clause"]
    predicate: str = ""
    fired: bool = False
    steps: list[Step] = []
    last: int = 0
    """The step that was under way when the controller was stopped."""
    called_unseen: bool = False
    """The predicate was called by something that has no steps, such as maplist/2."""

    def calls(self) -> list[Step]:
        """Those to the watched clause's predicate."""
        return [step for step in self.steps if step.fits is not None]


def why_not(search: Search, clause: int, spans: Spans) -> WhyNot:
    tree = _Tree(search, spans)
    entries = [step for step in search.steps if step.clause == clause]
    calls = search.calls()
    if search.ending == "dynamic":
        return _verdict("dynamic", predicate=search.predicate)
    if search.fired:
        return _verdict("fired")
    if stopped := [entry for entry in entries if entry.id in tree.running]:
        verdict: Verdict = "stopped" if search.ending == "stopped" else "unknown"
        return _verdict(verdict, tree.obstacles(stopped[-1:]))
    if any(entry.succeeded for entry in entries):
        return _verdict("not_used")
    if entries:
        return _verdict("failed", tree.obstacles(entries))
    for call in calls:
        if call.fits and (tried := tree.children[call.id]) and tried[-1].id not in tree.running:
            rival = tried[-1]
            verdict = "earlier_clause" if rival.succeeded else "cut_off"
            if (rival.clause or 0) < clause:
                line, _ = spans.place(rival.start)
                return _verdict(verdict, winner=rival.clause, line=str(line))
    if search.ending == "too_long":
        return _verdict("unknown")
    if search.ending == "stopped" and (not calls or any(call.fits for call in calls)):
        return _verdict("not_reached")
    if search.called_unseen:
        return _verdict("not_reached")
    if calls:
        texts = dict.fromkeys(call.text for call in calls)
        return _verdict("head_mismatch", calls=", ".join(islice(texts, MOST_ATTEMPTS)))
    return _verdict("not_called", predicate=search.predicate)


def with_its_own_fate(beaten: WhyNot, unhindered: WhyNot) -> WhyNot:
    """Add what a clause that was beaten to it does when the winner is out of the way."""
    if unhindered.verdict not in ("fired", "failed"):
        return beaten
    code = "why_earlier_only" if unhindered.verdict == "fired" else "why_earlier_and_false"
    message = word(code, beaten.details)
    return structs.replace(beaten, code=code, message=message, reasons=unhindered.reasons)


def _verdict(
    verdict: Verdict, reasons: Iterable[Reason] = (), winner: int | None = None, **details: str
) -> WhyNot:
    code = f"why_{verdict}"
    return WhyNot(verdict, code, details, word(code, details), list(reasons), winner)


class _Tree:
    def __init__(self, search: Search, spans: Spans) -> None:
        self.running = {search.last}
        for step in reversed(search.steps):
            if step.id in self.running:
                self.running.add(step.parent)
        self.children: dict[int, list[Step]] = defaultdict(list)
        for step in search.steps:
            self.children[step.parent].append(step)
        self._spans = spans
        self._room = MOST_REASONS

    def obstacles(self, bodies: list[Step], most: int = MOST_ATTEMPTS) -> list[Reason]:
        """In all the runs of one body, the attempts at the furthest goal that was reached."""
        goals = [goal for body in bodies for goal in self.children[body.id]]
        furthest = max((goal.start for goal in goals), default=0)
        attempts = [goal for goal in goals if goal.id in self.running] or [
            goal for goal in goals if goal.start == furthest and not goal.succeeded
        ]
        distinct = {goal.text: goal for goal in attempts}
        return [self._failure(goal) for goal in islice(distinct.values(), most)]

    def _failure(self, goal: Step) -> Reason:
        self._room -= 1
        inner = self.children[goal.id] if self._room > 0 else []
        if goal.id in self.running:
            return self._reason("goal_stopped", goal)
        if goal.kind == "negation":
            proof = {step.start: step for step in inner if step.succeeded}.values()
            held = [self._reason("goal_true", step) for step in islice(proof, MOST_ALTERNATIVES)]
            return self._reason("goal_negation", goal, held)
        if goal.kind == "sequence":
            return self._reason("goal_false", goal, self.obstacles([goal], 1))
        if goal.kind in ("rule", "choice") and inner:
            because = list(islice(self._alternatives(inner), MOST_ALTERNATIVES))
            return self._reason(f"goal_{goal.kind}", goal, because)
        if goal.kind in ("sensor", "fact"):
            return self._reason(f"goal_{goal.kind}{'' if goal.gave else '_empty'}", goal)
        return self._reason("goal_false", goal)

    def _alternatives(self, bodies: list[Step]) -> Iterator[Reason]:
        for body in bodies:
            yield from self.obstacles([body], 1)

    def _reason(self, code: str, goal: Step, because: Iterable[Reason] = ()) -> Reason:
        details = {"goal": goal.text, "gave": ", ".join(goal.gave or [])}
        span = self._spans.of(goal.start, goal.end)
        message = word(code, details)
        return Reason(code, details, message, span, goal.text, goal.bindings, goal.gave, [*because])
