import pytest

from plman.debugger import Debugger, Span
from plman.errors import InputError
from plman.wording import message
from tests.builders import maze

DIGITS = maze(
    "#####",
    "#@ .#",
    "#1###",
    init="createGameEntity(1, object, 1, 0, inactive, norule, [])",
)
LAST = "\ndo(move(right))."


@pytest.fixture
def why_not(sandbox):
    def why_not(controller, clause=0, turn=1, rule="do"):
        found = Debugger(sandbox, DIGITS, controller, rule).why_not(1, 50, turn, clause)
        for worded in (found, *found.reasons):
            assert message(worded, "es") != worded.message
        return found

    return why_not


def test_the_first_goal_that_failed_comes_with_what_the_sensor_gave(why_not):
    found = why_not("do(move(D)) :- D = right,\n  see(normal, D, '.'), fail." + LAST)
    (reason,) = found.reasons
    assert found.verdict == "failed"
    assert reason.span == Span(2, 3, 2, 22)
    assert (reason.goal, reason.bindings) == ("see(normal, right, '.')", {"D": "right"})
    assert reason.gave == ["see(normal, right, ' ')"]


def test_the_answer_is_about_the_turn_that_was_asked(why_not):
    controller = "do(move(up)) :- see(normal, right, '.'), havingObject(appearance(k))." + LAST
    assert why_not(controller, turn=1).reasons[0].code == "goal_sensor"
    assert why_not(controller, turn=2).reasons[0].code == "goal_sensor_empty"


def test_a_number_and_a_digit_are_told_apart(why_not):
    (up,) = why_not("do(a) :- see(normal, up, '1')." + LAST).reasons
    (down,) = why_not("do(a) :- see(normal, down, 1)." + LAST).reasons
    assert up.message == "see(normal, up, '1') is false. The sensor gave see(normal, up, 1)."
    assert down.gave == ["see(normal, down, '1')"]


def test_after_backtracking_the_obstacle_is_the_goal_that_never_succeeded(why_not):
    found = why_not("do(move(D)) :- member(D, [up, left, right]), D \\= up, D == down." + LAST)
    assert [reason.goal for reason in found.reasons] == ["left==down", "right==down"]


def test_it_goes_into_sub_rules_and_alternatives(why_not):
    (reason,) = why_not(
        "do(move(left)) :- free(left).\n"
        "free(D) :- see(normal, D, '.').\n"
        "free(D) :- ( see(normal, D, '#') -> havingObject ; true )." + LAST
    ).reasons
    first, second = reason.because
    assert (reason.goal, first.goal, first.span.line) == ("free(left)", "see(normal, left, '.')", 2)
    assert [branch.goal for branch in second.because] == ["havingObject"]


def test_a_negation_fails_by_what_succeeded_in_it(why_not):
    (reason,) = why_not("do(a) :- not(see(normal, Where, '1')), write(Where)." + LAST).reasons
    assert [inner.goal for inner in reason.because] == ["see(normal, down, '1')"]


def test_a_dynamic_goal_comes_with_the_facts_at_that_moment(why_not):
    controller = ":- dynamic at/1.\nat(home).\ndo(a) :- assert(at(sea)), at(work)." + LAST
    assert why_not(controller, 1).reasons[0].gave == ["at(home)", "at(sea)"]
    assert why_not(controller, 0).verdict == "dynamic"


@pytest.mark.parametrize(
    ("controller", "clause", "verdict", "winner"),
    [
        ("do(move(right)).", 0, "fired", None),
        ("do(a) :- fail.\ndo(move(right)).\ndo(b).", 2, "earlier_clause", 1),
        ("do(a) :- !, fail.\ndo(b).", 1, "cut_off", 0),
        ("do(A) :- go(a, A).\ngo(b, x).\ngo(a, move(right)).", 1, "head_mismatch", None),
        (
            "do(A) :- G = go(a), call(G, A).\ngo(a, move(right)).\ngo(b, x).",
            2,
            "head_mismatch",
            None,
        ),
        ("do(a) :- fail, p.\np." + LAST, 1, "not_called", None),
        ("do(a) :- p, fail.\np." + LAST, 1, "not_used", None),
        ("do(move(right)) :- maplist(p, [a]).\np(a).\np(b).", 2, "not_reached", None),
        ("do(a) :- oops." + LAST, 1, "not_reached", None),
        ("do(a) :- true, oops." + LAST, 0, "stopped", None),
        ("do(a) :- repeat, fail.", 0, "unknown", None),
        ("do(A) :- do(A).", 0, "unknown", None),
    ],
)
def test_verdicts(why_not, controller, clause, verdict, winner):
    found = why_not(controller, clause)
    assert (found.verdict, found.winner) == (verdict, winner)


def test_a_clause_below_the_winner_says_whether_it_would_have_applied(why_not):
    controller = (
        "do(a) :- nl.\ndo(b).\ndo(c) :- see(normal, up, '#').\ndo(d) :- see(normal, up, _)."
    )
    false, true = why_not(controller, 2), why_not(controller, 3)
    assert (false.code, false.reasons[0].gave) == ("why_earlier_and_false", ["see(normal, up, 1)"])
    assert (true.code, true.winner, true.reasons) == ("why_earlier_only", 0, [])


def test_a_head_that_does_not_fit_comes_with_the_call(why_not):
    found = why_not(
        "r :- go(home, _).\ngo(work, 1).\ngo(home, 2) :- doAction(move(up)).", 1, 1, "r"
    )
    assert found.details == {"calls": "go(home, _)"}


def test_an_error_is_placed_at_its_goal(why_not):
    (reason,) = why_not("do(a) :- Y = a, X is Y + 1, write(X).").reasons
    assert (reason.code, reason.goal) == ("goal_stopped", "X is a+1")


def test_a_cyclic_or_long_term_is_cut_short(why_not):
    (reason,) = why_not("do(a) :- X = f(X), numlist(1, 9999, L), X = L." + LAST).reasons
    assert len(reason.goal) < 310


@pytest.mark.parametrize(("clause", "turn"), [(0, 0), (0, 3), (0, 10**30), (1, 1), (-1, 1)])
def test_there_must_be_such_a_turn_and_clause(why_not, clause, turn):
    with pytest.raises(InputError, match="has no"):
        why_not(LAST, clause, turn)
