import pytest

from plman.mazes.generator.controller import sections_of
from plman.mazes.generator.geometry import SIDES, DeadEnd
from plman.mazes.generator.induction import induce
from plman.mazes.generator.walker import NOTHING, SLOTS, Condition, Decision, Moment


def moment(side, **seen):
    """Moving to a side. Each character of a value is a possible look, and the rest is wall."""
    view = [frozenset(seen.get(slot, "#")) for slot in SLOTS[:-2]] + [frozenset([NOTHING])] * 2
    return Moment(tuple(view), Decision(f"move({side})"), (Condition(side, seen[side]),), None)


def clauses(*route):
    return [clause for section in sections_of(induce(route, SIDES)) for clause in section.clauses]


def test_only_rules_that_fire_are_written():
    assert clauses(moment("left", left="."), moment("up", up=".", left=".")) == [
        "do(move(up)) :- see(normal, up, '.').",
        "do(move(left)) :- see(normal, left, '.').",
    ]


def test_an_exception_comes_before_the_rule_that_it_overrides():
    assert clauses(moment("up", up="."), moment("left", up=".", left=" ")) == [
        "do(move(left)) :- see(normal, left, ' ').",
        "do(move(up)) :- see(normal, up, '.').",
    ]


def test_a_look_that_is_only_possible_cannot_tell_two_places_apart():
    corridor = {"left": " ", "right": " "}
    assert len(clauses(moment("left", up="E", **corridor), moment("right", **corridor))) == 2
    with pytest.raises(DeadEnd):
        clauses(moment("left", up="E#", **corridor), moment("right", **corridor))
