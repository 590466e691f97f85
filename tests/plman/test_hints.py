"""In each text, § is where the hint should point."""

import pytest

from grading.grader import grade
from grading.rules import STAGES
from plman.match import Match
from plman.mazes.catalogue import MAZES
from plman.wording import message
from tests.builders import CORRIDOR, HEADER, maze, pointed_at

SOLUTIONS = sorted((MAZES.parent / "tests" / "solutions").glob("*.pl"))
SEES = "s(D, X) :- see(normal, D, X).\n"


def hints_on(sandbox, text):
    rule = "r" if "\nr :-" in text else "do"
    with Match(sandbox, CORRIDOR, text, rule) as match:
        return match.report.hints


@pytest.mark.parametrize(
    ("code", "says", "marked"),
    [
        ("undefined_predicate", "mean see?", "do(move(up)) :- §se(normal, up, '.')."),
        ("undefined_predicate", "mean havingObject?", "do(drop(up)) :- not(§havingobject)."),
        ("undefined_predicate", "mean free?", "free(_).\ndo(move(up)) :- §fre(up), fre(down)."),
        ("undefined_predicate", "gets here.$", "do(move(up)) :- §xyzzy."),
        ("wrong_arity", "but see/3 is", "do(move(up)) :- §see(up, '.')."),
        ("action_as_goal", "move/1", "do(move(up)) :- see(normal, up, '.'), §move(up)."),
        ("older_dialect", "doAction", "do(move(up)) :- §doAction(move(up))."),
        ("never_called", "od/1", "§od(move(up)) :- see(normal, up, '.').\ndo(move(left))."),
        ("never_called", "do/2", "§do(move, up).\ndo(move(left))."),
        ("unknown_mode", "mean normal?", "do(move(up)) :- see(§nomal, up, '.')."),
        ("unknown_neighbour", "mean right?", "do(move(up)) :- see(normal, §rigth, '.')."),
        ("unknown_neighbour", "mean up-left?", "do(move(up)) :- see(normal, §up_left, '.')."),
        ("unknown_neighbour", "mean down?", SEES + "do(move(up)) :- s(§donw, '.')."),
        ("unknown_line", "up-left", "do(move(up)) :- see(list, §up-left, [_|_])."),
        ("not_a_list", "member('.', L)", "do(move(up)) :- see(list, up, §'.')."),
        ("unknown_direction", "mean right?", "do(move(§derecha))."),
        ("unknown_direction", "mean left?", "m(D) :- doAction(move(D)).\nr :- m(§letf)."),
        ("unknown_action", "mean move?", "do(§mvoe(up))."),
        ("unknown_action", "mean move(up)?", "do(§up)."),
        ("askew_action", "get(here)", "do(get(§here)) :- see(normal, here, k)."),
        ("askew_action", "move(up-left)", "do(A) :- go(a, A).\ngo(a, move(§up-left))."),
        ("capital_word", "Write right.", "do(move(§Right))."),
        ("unquoted_letter", "'E'", "do(move(none)) :- see(normal, up, §E)."),
        ("unquoted_letter", "'D'", SEES + "do(use(up)) :- s(up, §D)."),
        ("unquoted_letter", "'K'", "do(use(up)) :- havingObject(appearance(§K))."),
        ("double_quotes", "Write '.'", 'do(move(up)) :- see(normal, up, §".").'),
        ("double_quotes", "Write 'E'", 'do(move(up)) :- see(list, up, [_, §"E"|_]).'),
        ("bare_object", "havingObject(appearance(k))", "do(use(up)) :- havingObject(§k)."),
        ("bare_object", "havingObject(name(key))", "do(use(up)) :- havingObject(§key)."),
        ("unknown_holding", "mean appearance?", "do(use(up)) :- havingObject(§apearance(k))."),
        (
            "hidden_by_catch_all",
            "line 2",
            "do(move(up)).\n§do(get(up)) :- havingObject.\ndo(say(a)).",
        ),
        ("hidden_by_catch_all", "line 2", "r :- doAction(move(up)).\n§r :- doAction(get(up))."),
        (
            "hidden_by_catch_all",
            "line 3",
            "do(A) :- go(a, A).\ngo(a, move(up)) :- nl.\ngo(b, get(up)).\n§go(a, get(up)).",
        ),
        (
            "hidden_by_condition",
            "line 3",
            SEES
            + "do(move(up)) :- s(up, k).\n§do(get(up)) :- \\+ havingObject, see(normal, up, k).",
        ),
    ],
)
def test_a_mistake_gets_one_hint_at_its_place(sandbox, code, says, marked):
    text, place = pointed_at(HEADER + marked)
    (hint,) = hints_on(sandbox, text)
    assert (hint.code, hint.line, hint.column) == (code, *place)
    assert says in hint.message + "$"
    assert message(hint, "es") != hint.message


@pytest.mark.parametrize(
    "text",
    [
        "do(move(up)) :- findall(W, see(normal, _, W), [_|_]).",
        "do(move(up)) :- see(normal, up, E), E \\= '#', see(normal, left-up, _Any).",
        "do(move(up)) :- findall(E, see(normal, up, E), [_]), see(list, up, [_, _|_]).",
        'do(move(up)) :- writeln("."), havingObject(Id), havingObject(2), Id > 0.',
        "do(move(up)) :- assert(seen(a)), seen(a).",
        "do(move(up)) :- F = seen(a), assert(F), seen(a).",
        "see(a, b, c).\ndo(move(up)) :- see(a, b, c).",
        "do(move(up)) :- true.\ndo(move(none)).",
        "do(A) :- go(A), A \\= stop.\ngo(stop).\ngo(move(up)).",
        "do(move(up)) :- maybe.\ndo(move(down)) :- maybe.",
        ":- dynamic do/1.\ndo(move(up)).\ndo(move(down)).",
        "do(move(up)) :- see(normal, up, k), havingObject.\ndo(get(up)) :- see(normal, up, k).",
        "do(A) :- call(go, A).\ngo(move(up)).",
        "r :- side(D), see(normal, D, '.'), doAction(move(D)).\nside(up).\nside(down).",
        "r :- ready, doAction(move(up)).\nready :- nl.\nready :- havingObject.",
    ],
)
def test_sound_code_gets_no_hint(sandbox, text):
    assert hints_on(sandbox, HEADER + text) == []


def test_a_ghost_without_quotes_is_noticed_even_if_it_is_no_singleton(sandbox):
    hints = hints_on(sandbox, "do(move(none)) :- see(normal, up, E), see(normal, left, E).")
    assert [hint.code for hint in hints] == ["unquoted_letter"] * 2


def test_the_shipped_solutions_get_no_hint(sandbox):
    assert SOLUTIONS
    hints = {file.name: hints_on(sandbox, file.read_text()) for file in SOLUTIONS}
    assert {name: found for name, found in hints.items() if found} == {}


def test_a_flood_of_mistakes_gets_a_bounded_number_of_hints(sandbox):
    text = "".join(f"do(move(up)) :- missing{n}.\n" for n in range(500))
    assert len(hints_on(sandbox, text)) == 20


POCKET = maze("######", "#@ #.#", "######")
BACK = "do(move(left)) :- see(normal, left, ' ').\n"


@pytest.mark.parametrize("record", [False, True])
@pytest.mark.parametrize(
    ("code", "says", "board", "marked"),
    [
        (
            "no_rule",
            "turn 2, at (2,1)",
            POCKET,
            "§do(move(right)) :- see(normal, right, ' ').\ndo(get(up)) :- see(normal, up, k).",
        ),
        ("walking_in_a_loop", "2 cells", POCKET, BACK + "§do(move(right))."),
        ("standing_still", "(2,1)", POCKET, "§do(move(right)).\ndo(move(none))."),
        (
            "standing_still",
            "(1,1)",
            POCKET,
            "m(D) :- doAction(move(D)).\nr :- go(a).\ngo(b) :- m(up).\n§go(a) :- m(none), nl.",
        ),
        (
            "off_the_board",
            "turn 2",
            maze("####", " @.#", "####"),
            "do(get(up)) :- havingObject.\n§do(move(left)).",
        ),
        (
            "acted_askew",
            "move(down-right)",
            maze("####", "#@##", "##.#", "####"),
            "do(get(up)) :- havingObject.\n§do(move(D)) :- see(normal, D, '.').",
        ),
        ("acted_unknown", "jump", POCKET, "do(A) :- pick(A).\npick(_) :- fail.\n§pick(jump)."),
    ],
)
def test_play_gives_a_hint_at_the_clause_that_chose(sandbox, code, says, board, marked, record):
    text, place = pointed_at(HEADER + marked)
    with Match(sandbox, board, text, "r" if "\nr :-" in text else "do") as match:
        hint = match.play(1, 50, record=record).hints[0]
    assert (hint.code, hint.line, hint.column) == (code, *place)
    assert says in hint.message
    assert message(hint, "es") != hint.message


def test_no_rule_shows_the_view(play):
    (hint,) = play(maze("####", "#@ #", "#.##", "####"), "do(get(up)) :- havingObject.").hints
    assert hint.details["picture"] == "###\n#@ \n#.#"
    assert "see(normal, down, '.'), see(normal, left, '#'), see(normal, right, ' ')" in hint.message


def test_a_long_walk_that_runs_out_of_moves_is_no_loop(play):
    board = maze("#" * 80, "#@" + " " * 76 + ".#", "#" * 80)
    assert play(board, "do(move(right)).").hints == []


def test_play_does_not_repeat_what_reading_found(play):
    assert [hint.code for hint in play(POCKET, "do(move(rigth)).", max_moves=5).hints] == []


def test_hints_cost_nothing_and_come_once_in_a_grade(sandbox):
    unused = 'do(get(up)) :- see(normal, up, "k").\n'
    clean = grade(sandbox, CORRIDOR, unused + "do(move(right)).", STAGES[1], 1)
    assert (clean.thousandths, clean.warnings) == (10_000, [])
    assert [hint.code for hint in clean.hints] == ["double_quotes"]
    dithering = "do(move(none)) :- random_between(1, 9, N), N > 1."
    lost = grade(sandbox, CORRIDOR, dithering, STAGES[3], 1)
    assert [hint.code for hint in lost.hints] == ["no_rule"]
