"""What loading reports, and where."""

import subprocess

import pytest

from plman.errors import ControllerError, MazeError
from plman.match import Match
from plman.results import Ban
from tests.builders import CORRIDOR, HEADER, maze

DO = "do(move(right)).\n"
COUNT_WARNINGS = "statistics(warnings, N), print(N)"


def report_on(sandbox, controller, maze_text=CORRIDOR, **options):
    try:
        with Match(sandbox, maze_text, controller, **options) as match:
            return match.report
    except ControllerError as error:
        return error.report


def where(diagnostics):
    return [(each.code, each.line, each.column) for each in diagnostics]


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("a(X, Y).", ["singleton"]),
        ("a(X). b(Y).", ["singleton", "singleton"]),
        ("a(_X, _, __y, _1).", []),
        ("a(_x).", ["singleton"]),
        ("a(_X, _X).", ["multiton"]),
        ("a :- ( b(X) ; c(X) ).", ["branch_singleton"]),
        ("a :- \\+ b(X).", ["singleton", "branch_singleton"]),
        ("a :- var(X), b(X).", ["no_effect"]),
        ("a(1). b. a(2). a(3). c. a(4).", ["discontiguous", "discontiguous"]),
        (":- dynamic a/1. a(1). b. a(2).", ["discontiguous"]),
        (":- discontiguous a/1. a(1). b. a(2).", []),
        ("a(X). :- style_check(-singleton). b(X) :- ( c(Y) ; d(Y) ).", ["singleton"]),
        (":- style_check(-discontiguous). a(1). b. a(2).", []),
        (":- fail.", ["directive_failed"]),
        ("append(_, _, _). succ(_, _). last(_, _). m(). n :- m().", []),
        ("a :- undefined, shell(x).", []),
        ("a --> [X], b.", ["singleton"]),
    ],
)
def test_warnings_are_those_that_swi_prolog_reports(sandbox, tmp_path, text, codes):
    warnings = report_on(sandbox, DO + text).warnings
    assert sorted(warning.code for warning in warnings) == sorted(codes)

    file = tmp_path / "controller.pl"
    file.write_text(DO + text + "\n")
    command = ["swipl", "-O", "-g", COUNT_WARNINGS, "-t", "halt", file]
    assert subprocess.run(command, capture_output=True, text=True).stdout == str(len(codes))


def test_a_warning_points_at_its_variable(sandbox):
    report = report_on(sandbox, f"{HEADER}% ñ\ndo(move(up)) :-\n  see(normal, up, E).\n")
    assert where(report.warnings) == [("singleton", 4, 19)]
    assert report.warnings[0].details == {"variables": "E"}


@pytest.mark.parametrize("own", ["see(_, _, mine)", "write(_)", "havingObject", "play(_, _)"])
def test_overriding_the_game_is_a_warning(sandbox, own):
    assert where(report_on(sandbox, f"{DO}{own}.").warnings) == [("overrides_import", 2, 1)]


def test_an_overriding_definition_is_the_one_called(play):
    assert play(CORRIDOR, "do(move(D)) :- see(x, y, D). see(x, y, right).").outcome == "won"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("length(_, _).", "changes_built_in"),
        ("a, b.", "stray_goals"),
        ("3.", "not_a_clause"),
        ("a :- 3.", "wrong_type"),
        ("a(X) :- X is Y + 1, b(Y).", "unbound_variable"),
        (":- dynamic a.", "wrong_type"),
        (":- nothing.", "unknown_predicate"),
    ],
)
def test_errors_that_stop_a_controller_loading(sandbox, text, code):
    assert where(report_on(sandbox, DO + text).errors) == [(code, 2, 1)]


def test_each_syntax_error_is_reported(sandbox):
    errors = report_on(sandbox, f"a :- b c.\n{DO}d :- e f.\n").errors
    assert [error.line for error in errors] == [1, 3]


@pytest.mark.parametrize(
    ("controller", "rule", "code"),
    [
        ("", "do", "missing_do"),
        ("r :- doAction(move(up)).", "do", "missing_do_has_rules"),
        (DO, "r", "missing_rule"),
        (DO, "halt", "missing_rule"),
        (CORRIDOR, "do", "is_a_maze"),
    ],
)
def test_a_missing_entry_point(sandbox, controller, rule, code):
    assert [error.code for error in report_on(sandbox, controller, rule=rule).errors] == [code]


@pytest.mark.parametrize(
    "path",
    ["'pl-man-game/main'", "'./pl-man-game/main'", "'pl-man-game/main.pl'", "library(lists)"],
)
@pytest.mark.parametrize(
    "directive", [":- use_module({}).", ":- consult({}).", "#!swipl\n:- [{}]."]
)
def test_the_ways_of_importing_the_game(play, directive, path):
    assert play(CORRIDOR, f"{directive.format(path)}\n{DO}").outcome == "won"


@pytest.mark.parametrize(
    ("body", "code", "column"),
    [
        ("see(normal, up, _), retact(x)", "unknown_predicate", 25),
        ("( fail ; not(helper(a)) )", "not_a_number", None),
        ("true, X = 0, Y is 1 / X, Y > 0", "zero_divisor", 18),
        ("assert(helper(1))", "not_dynamic", 5),
        ("assert(last(a, b))", "changes_built_in", 5),
        ("doAction(move(up))", "older_dialect", 5),
    ],
)
def test_an_error_in_play_points_at_its_goal(play, body, code, column):
    game = play(CORRIDOR, f"helper(X) :- true, X > 1.\ndo(move(right)) :-\n    {body}.\n")
    expected = (code, 3, column) if column else (code, 1, 20)
    assert (game.outcome, *where([game.error])) == ("error", expected)


@pytest.mark.parametrize(
    ("ban", "text", "place"),
    [
        (Ban.DYNAMIC, ":- dynamic a/1.", ("banned_dynamic", 2, 4)),
        (Ban.DYNAMIC, "a :- b, assert(c).", ("banned_dynamic", 2, 9)),
        (Ban.DYNAMIC, "a :- nb_setval(k, 1).", ("banned_dynamic", 2, 6)),
        (Ban.LIST_SENSOR, "a :- not(see(list, up, _)).", ("banned_list_sensor", 2, 10)),
    ],
)
def test_a_banned_feature_is_refused_where_it_is_written(sandbox, ban, text, place):
    assert where(report_on(sandbox, DO + text, bans=[ban]).errors) == [place]
    assert not report_on(sandbox, DO + text).errors


@pytest.mark.parametrize(
    "body", ["M = list, see(M, right, _)", "G =.. [assert, a], G", "M = see(list), call(M, up, _)"]
)
def test_a_ban_holds_for_goals_built_in_play(play, body):
    assert play(CORRIDOR, f"do(move(right)) :- {body}.", bans=list(Ban)).outcome == "forbidden"


def test_an_unbound_mode_does_not_get_round_the_ban(play):
    controller = "do(move(right)) :- findall(M, see(M, right, _), [normal])."
    assert play(CORRIDOR, controller, bans=[Ban.LIST_SENSOR]).outcome == "won"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "maze_lacks"),
        (HEADER + DO, "is_a_controller"),
        (CORRIDOR.replace("1.1", "2.0"), "unknown_format"),
        (CORRIDOR.replace("1.1", "1.0"), "bad_rows"),
        (CORRIDOR.replace("num_dots(3)", "num_dots(three)"), "bad_maze_value"),
        (maze("@.", init="fail"), "maze_goal_failed"),
        (maze("@.", init="helper"), "unknown_predicate"),
        (maze("@.", extra="load_behaviour(jetpack)."), "unknown_behaviour"),
        (maze("@" + "." * 200), "maze_too_large"),
        (maze("@", *"." * 200), "maze_too_large"),
    ],
)
def test_each_fault_of_a_maze_has_its_own_message(play, text, code):
    with pytest.raises(MazeError) as raised:
        play(text, DO + "helper.")
    assert raised.value.diagnostic.code == code


def test_the_largest_maze_plays(play):
    assert play(maze("@" + "." * 199, *["." * 200] * 199), DO, max_moves=9).dots_eaten == 10


def test_a_maze_with_a_syntax_error_is_refused_with_its_line(play):
    with pytest.raises(MazeError) as raised:
        play(CORRIDOR + "a :- b c.", DO)
    assert raised.value.diagnostic.line == CORRIDOR.count("\n") + 1


def test_warnings_about_the_maze_cost_nothing(sandbox):
    report = report_on(sandbox, DO, CORRIDOR + "a(X).")
    assert report.warnings == []
    assert [(hint.file, hint.code) for hint in report.hints] == [("maze", "singleton")]


def test_a_programs_syntax_settings_are_its_own(play):
    controller = """:- set_prolog_flag(double_quotes, codes).
    :- op(700, xfx, then).
    do(move(right)) :- "a" = [97], _ = (a then b)."""
    assert play(maze("@.", init='string("a")'), controller).outcome == "won"
    with pytest.raises(ControllerError):
        play(CORRIDOR, "do(a then b).")


def test_a_non_breaking_space_in_quotes_is_named(sandbox):
    report = report_on(sandbox, "do(move(right)) :- see(normal, here, '\u00a0').")
    assert ("invisible_character", 1, 39) in where(report.hints)
