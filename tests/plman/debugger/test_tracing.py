import json

import msgspec
import pytest

from plman.debugger import Debugger, Span, Trace
from plman.errors import ControllerError, MazeError
from plman.match import Match
from plman.results import Ban, Outcome
from tests.builders import CORRIDOR, events, maze

ROOM = maze("#######", "#@....#", "#.#.#.#", "#.....#", "###.###", "#.#####", "#######")
SIDES = "[up, down, left, right]"


@pytest.fixture
def trace(sandbox):
    def trace(controller, board=ROOM, *, rule="do", seed=1, max_moves=50, bans=()):
        return Debugger(sandbox, board, controller, rule, bans).trace(seed, max_moves)

    return trace


def chosen_lines(trace):
    return [
        turn.clause is not None and trace.clauses[turn.clause].span.line for turn in trace.turns
    ]


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize(
    ("rule", "controller"),
    [
        ("do", f"do(move(D)) :- random_member(D, {SIDES}), \\+ see(normal, D, '#').\ndo(say(a))."),
        ("r", f"r :- maybe, doAction(move(up)), fail.\nr :- random_member(D, {SIDES}), m(D).\n"
              "m(D) :- maybe(0.9), !, doAction(move(D))."),
        ("do", "do(A), maybe => A = move(right).\ndo(A) => A = move(down)."),
        ("do", f"go(D) --> {{ random_member(D, {SIDES}) }}.\ndo(move(D)) :- phrase(go(D), [])."),
        ("do", "ok(D) :- see(normal, D, W), W \\= '#'.\n"
               f"do(move(D)) :- setof(X, (member(X, {SIDES}), ok(X)), L), random_member(D, L)."),
        ("do", "do(move(D)) :- catch(( maybe -> throw(x) ; D = right ), x, D = down).\n"),
        ("do", "do(move(D)) :- ( maybe, ! ; D = down, ! ), ignore(D = right).\ndo(say(no))."),
        ("do", ":- dynamic do/1.\ndo(move(right)) :- maybe, asserta(do(move(down)))."),
    ],
)  # fmt: skip
def test_the_traced_game_is_the_game_that_was_played(sandbox, trace, rule, controller, seed):
    with Match(sandbox, ROOM, controller, rule) as match:
        game = match.play(seed, 50, record=True)
    traced = trace(controller, rule=rule, seed=seed)
    assert traced.game == game
    assert traced.complete
    assert len(traced.turns) == game.moves
    assert [[turn.action] for turn in traced.turns if turn.action] == events(game, "act")
    debugger = Debugger(sandbox, ROOM, controller, rule)
    last = traced.turns[-1]
    for clause in range(len(traced.clauses)):
        verdict = debugger.why_not(seed, 50, game.moves, clause).verdict
        assert (verdict == "fired") == (clause in last.fired)


def test_a_turn_has_its_place_view_and_clause(trace):
    traced = trace("do(move(up)) :- see(normal, up, '.').\n  do(move(right)).", CORRIDOR)
    turn = traced.turns[1]
    assert (turn.x, turn.y, turn.action, turn.fired) == (2, 1, "move(right)", [1])
    assert traced.clauses[turn.clause].span == Span(2, 3, 2, 18)
    view = traced.views[turn.view]
    assert (view.near["left"], view.near["up-right"]) == (["' '"], ["'#'"])
    assert view.rays["right"] == "['.', '.', '#']"
    assert msgspec.json.decode(msgspec.json.encode(traced), type=Trace) == traced


def test_a_banned_sensor_is_left_out_of_the_views(trace):
    assert trace("do(move(right)).", bans=[Ban.LIST_SENSOR]).views[0].rays == {}


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("do", "do(A) :- go(a, A), ok(A).\ngo(a, A) :- s('#'), m(up, A).\n"
               "go(a, A) :- m(right, A).\nm(D, move(D)).\n"
               "ok(get(_)).\nok(move(_)).\ns(X) :- see(normal, right, X)."),
        ("r", "r :- go(a).\ngo(a) :- s('#'), m(up).\ngo(a) :- m(right), nl.\n"
              "m(D) :- doAction(move(D)).\ns(X) :- see(normal, right, X)."),
    ],
)  # fmt: skip
def test_the_choice_belongs_to_the_sub_rule_and_not_to_its_caller_or_helpers(trace, rule, text):
    traced = trace(text, rule=rule)
    assert chosen_lines(traced)[:5] == [3, 3, 3, 3, 2]
    assert traced.turns[0].fired[:3] == [0, 2, 3]


def test_an_older_action_stands_although_its_clause_fails(trace):
    traced = trace("r :- fail.\nr :- doAction(move(right)), fail.", CORRIDOR, rule="r")
    assert chosen_lines(traced) == [2, 2, 2]


def test_facts_are_those_at_the_start_of_each_turn(trace):
    traced = trace(
        ":- dynamic n/1.\nn(0).\n"
        "do(move(right)) :- retract(n(N)), M is N + 1, assert(n(M)), asserta(old(N, '#')).",
        CORRIDOR,
    )
    assert traced.facts_at(1) == {"n/1": ["n(0)"]}
    assert traced.facts_at(3) == {"n/1": ["n(2)"], "old/2": ["old(1, '#')", "old(0, '#')"]}


def test_a_long_game_with_a_growing_memory_stays_small(trace):
    traced = trace(
        "do(move(none)) :- flag(n, N, N + 1), numlist(1, 300, L), assertz(seen(N, L)).",
        max_moves=1250,
    )
    assert len(traced.turns) == 1251
    assert traced.turns[-1].facts[0].count == 1250
    assert len(traced.facts_at(1251)["seen/2"]) == 100
    assert len(msgspec.json.encode(traced)) < 300_000


@pytest.mark.parametrize(
    ("goal", "outcome"),
    [("oops", Outcome.ERROR), ("repeat, fail", Outcome.INFERENCE_LIMIT)],
)
def test_the_turn_in_which_a_controller_is_stopped_has_a_view_and_no_action(trace, goal, outcome):
    traced = trace(f"do(move(up)) :- see(normal, right, '#'), {goal}.\ndo(move(right)).")
    assert traced.game.outcome is outcome
    assert len(traced.turns) == len(json.loads(bytes(traced.game.replay))["turns"]) - 1 == 5
    assert (traced.turns[-1].x, traced.turns[-1].action) == (5, None)


def test_markers_do_not_count_against_a_controller_near_its_limit(trace):
    busy = "p(_).\ndo(move(right)) :- \\+ ( between(1, 1500000, N), p(N), fail )."
    traced = trace(busy, maze("####", "#@.#", "####"))
    assert (traced.game.outcome, traced.turns[0].action) == (Outcome.WON, "move(right)")


def test_only_the_first_turns_of_an_endless_game_are_followed(trace):
    traced = trace("do(move(none)).", max_moves=6000)
    assert (len(traced.turns), traced.complete, len(traced.views)) == (5000, False, 1)


def test_broken_programs_raise_as_in_a_match(sandbox):
    with pytest.raises(ControllerError):
        Debugger(sandbox, ROOM, "do(").why_not(1, 50, 1, 0)
    with pytest.raises(MazeError):
        Debugger(sandbox, "map(", "do(a).").trace(1, 50)


def test_the_first_wall_stands_while_a_turn_is_watched(sandbox):
    debugger = Debugger(sandbox, ROOM, "do(a) :- \\+ once(( fail ; system:shell(ls) )).")
    assert debugger.trace(1, 50).game.outcome is Outcome.FORBIDDEN
    assert debugger.why_not(1, 50, 1, 0).verdict == "stopped"
