"""Finds a short list of rules that takes the planned decision at every moment of a route.

The list has the shape that students give theirs: the puzzles, exceptions to eating, eating the
dots beside the player, and what to do where there are none. Sets of moments are bit masks.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from plman.mazes.generator.board import BLANK, DOT
from plman.mazes.generator.geometry import NAMES, Cell, DeadEnd
from plman.mazes.generator.walker import NOTHING, SLOTS, Condition, Decision, Moment

EXCEPTIONS, EATING, WALKING = "exceptions", "eating", "walking"
"""The topics of the rules that belong to no puzzle."""

_USUAL_EXTRA_CONDITIONS = 2
_MOST_EXTRA_CONDITIONS = 3
_BEAM = 5


class Rule(NamedTuple):
    topic: str
    decision: Decision
    conditions: tuple[Condition, ...]


class _Match(NamedTuple):
    """The moments at which some conditions certainly hold, and those at which they may."""

    surely: int
    maybe: int
    conditions: tuple[Condition, ...]

    def narrowed(self, other: "_Match") -> "_Match":
        return _Match(
            self.surely & other.surely, self.maybe & other.maybe, self.conditions + other.conditions
        )


def induce(route: Sequence[Moment], appetite: Sequence[Cell]) -> list[Rule]:
    """Raises `DeadEnd` if the route needs a rule too long for a beginner."""
    eating = eating_rules(appetite)
    by_topic: dict[str, int] = {}
    moments = list(dict.fromkeys(route))
    for index, moment in enumerate(moments):
        topic = topic_of(moment, eating)
        by_topic[topic] = by_topic.get(topic, 0) | 1 << index
    puzzles = [topic for topic in by_topic if topic not in (EXCEPTIONS, EATING, WALKING)]

    learner = _Learner(moments)
    rules: list[Rule] = []
    for topic in [*puzzles, EXCEPTIONS]:
        rules += learner.cover(by_topic.get(topic, 0), topic)
    rules += [rule for rule in eating if learner.adopt(rule)]
    rules += learner.cover(learner.undecided, WALKING)
    for rule in reversed(rules):
        others = [other for other in rules if other is not rule]
        if learner.is_served_by(others):
            rules = others
    return rules


def eating_rules(appetite: Sequence[Cell]) -> list[Rule]:
    return [
        Rule(EATING, Decision(f"move({NAMES[side]})"), (Condition(NAMES[side], DOT),))
        for side in appetite
    ]


def topic_of(moment: Moment, eating: Sequence[Rule]) -> str:
    """Which part of the controller has to take this moment's decision."""
    if moment.topic:
        return moment.topic
    for rule in eating:
        looks = moment.view[SLOTS.index(rule.conditions[0].slot)]
        if DOT in looks:
            return EATING if rule.decision == moment.decision else EXCEPTIONS
    return WALKING


class _Learner:
    """Sequential covering: each new rule must be right wherever no earlier one surely fires."""

    def __init__(self, moments: list[Moment]) -> None:
        self._moments = moments
        self.undecided = (1 << len(moments)) - 1
        self._deciding: dict[Decision, int] = {}
        surely: dict[Condition, int] = {}
        maybe: dict[tuple[str, str], int] = {}
        for index, moment in enumerate(moments):
            bit = 1 << index
            self._deciding[moment.decision] = self._deciding.get(moment.decision, 0) | bit
            for slot, values in zip(SLOTS, moment.view, strict=True):
                for value in values:
                    maybe[slot, value] = maybe.get((slot, value), 0) | bit
                    if len(values) == 1:
                        surely[Condition(slot, value)] = surely.get(Condition(slot, value), 0) | bit
        self._tests: dict[Condition, _Match] = {}
        for test, sure in surely.items():
            if test[:2] != ("memory", NOTHING):
                possible, denial = maybe[test[:2]], test._replace(holds=False)
                self._tests[test] = _Match(sure, possible, (test,))
                if _is_worth_denying(test):
                    self._tests[denial] = _Match(~possible, ~sure, (denial,))
        # Of two tests that serve equally well the first is taken, so the plainest come first.
        self._choices = [self._tests[test] for test in sorted(self._tests, key=_awkwardness)]

    def adopt(self, rule: Rule) -> bool:
        """Add a rule that is known to be right. False if it would never fire."""
        test = self._tests.get(rule.conditions[0])
        fires = self.undecided & test.surely if test else 0
        self.undecided ^= fires
        return bool(fires)

    def is_served_by(self, rules: Sequence[Rule]) -> bool:
        """Whether these rules alone take the right decision at every moment."""
        undecided = (1 << len(self._moments)) - 1
        for rule in rules:
            match = self._match(rule.conditions)
            if match.maybe & undecided & ~self._deciding[rule.decision]:
                return False
            undecided &= ~match.surely
        return not undecided

    def _match(self, conditions: Sequence[Condition]) -> _Match:
        return reduce(_Match.narrowed, map(self._tests.__getitem__, conditions), _Match(-1, -1, ()))

    def cover(self, wanted: int, topic: str) -> Iterator[Rule]:
        while wanted := wanted & self.undecided:
            reasons = dict.fromkeys(
                (moment.decision, moment.cues)
                for index, moment in enumerate(self._moments)
                if wanted >> index & 1
            )
            found = [
                (decision, match)
                for decision, cues in reasons
                if (match := self._widest(decision, cues, wanted))
            ]
            if not found:
                raise DeadEnd("No short rule tells two places apart.")
            decision, best = max(found, key=lambda each: _merit(each[1], wanted))
            self.undecided &= ~best.surely
            yield Rule(topic, decision, best.conditions)

    def _widest(
        self, decision: Decision, cues: tuple[Condition, ...], wanted: int
    ) -> _Match | None:
        """A beam search for the conditions that cover the most wanted moments and no wrong one."""
        right = wanted & self._deciding[decision]
        wrong = self.undecided & ~self._deciding[decision]
        start = self._match(cues)
        if not start.maybe & wrong:
            return start
        best, covered, beam = None, 0, [start]
        for extra in range(_MOST_EXTRA_CONDITIONS):
            if best and extra == _USUAL_EXTRA_CONDITIONS:
                break
            promising: dict[tuple[int, int], tuple[float, _Match, _Match]] = {}
            for match in beam:
                good, bad = match.surely & right, match.maybe & wrong
                for test in self._choices:
                    kept, errors = good & test.surely, bad & test.maybe
                    count = kept.bit_count()
                    if count <= covered or errors == bad:
                        continue
                    if errors:
                        promise = count * count / (count + errors.bit_count())
                        promising.setdefault((kept, errors), (promise, match, test))
                    else:
                        best, covered = match.narrowed(test), count
            ranked = sorted(promising.values(), key=lambda each: -each[0])
            beam = [match.narrowed(test) for _, match, test in ranked[:_BEAM]]
        return best


def _merit(match: _Match, wanted: int) -> tuple[int, int]:
    return (match.surely & wanted).bit_count(), -len(match.conditions)


def _is_worth_denying(test: Condition) -> bool:
    """People write "not a wall" and "no ghost", but hardly ever "not blank"."""
    return test.value != BLANK and test.slot != "here"


def _awkwardness(test: Condition) -> tuple[bool, int, str]:
    return not test.holds, SLOTS.index(test.slot), test.value
