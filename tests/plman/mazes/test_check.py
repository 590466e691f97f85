import pytest

from plman.mazes.check import Proof, check_maze, prove
from plman.stages import STANDARD_STAGES
from tests.builders import CORRIDOR, maze

SPLIT = ("#######", "#@.#..#", "#######")
ROOM = ("######", "#@ ..#", "######")
DESCRIBED = "name(thing), description(thing)"
PORTAL = """createGameEntity(P, '', non_interactive, -1, -1, active, basicTeletransport, 0),
    basicTeletransport(init, P, {}, ['{}'], [{}])"""


def entity(look, kind, x, properties="", rule="norule"):
    return f"createGameEntity({look}, {kind}, {x}, 1, active, {rule}, [{properties}])"


def tool(rule):
    return entity("t", "object", 2, f"{DESCRIBED}, use_rule({rule})")


FLAWED = {
    "walled_in_dot": [
        maze(*SPLIT),
        maze(*SPLIT, init=PORTAL.format("from(4, 1), to(2, 1)", "@", "")),
        maze(*SPLIT, init=PORTAL.format("from(2, 1), to(4, 1)", "E", "")),
        maze(*ROOM, init="setDCellContent(2, 1, '#')"),
    ],
    "too_few_dots": [maze(*ROOM, dots=3)],
    "too_many_dots": [maze(*ROOM, dots=1)],
    "open_border": [
        maze("#####", "#@.. ", "#####"),
        maze("#####", "#@..#", "##"),
        maze("#####", "#@ ..", "#####", init=entity("d", "solid", 2)),
    ],
    "start_on_enemy": [maze(*ROOM, init=entity("e", "mortal", 1))],
    "start_off_the_floor": [maze(*ROOM, init="setDCellContent(1, 1, '#')")],
    "blank_solid": [
        maze(*ROOM, init=entity("' '", "solid", 2)),
        maze(*ROOM, init=entity("''", "solid", 3)),
        maze(*ROOM, init=entity("x", "non_interactive", 2, "solid(true)")),
        maze(*ROOM, init=entity("''", "decoration", 0)),
    ],
    "nameless_object": [maze(*ROOM, init=entity("o", "object", 2, "name(o)"))],
    "undefined_use_rule": [maze(*ROOM, init=tool("norule"))],
    "bad_setup": [maze(*ROOM, init="enemyBasicMovement(init, 0, sideways, [])")],
    "singleton": [maze(*ROOM, extra="spare(X).")],
}
SOUND = {
    "portal": maze(*SPLIT, init=PORTAL.format("from(2, 1), to(4, 1)", "@", "")),
    "portal back": maze(*SPLIT, init=PORTAL.format("from(4, 1), to(2, 1)", "@", "viceversa")),
    "door": maze(*ROOM, init=entity("d", "solid", 2)),
    "pickaxe": maze(
        *SPLIT,
        init=tool("dig"),
        extra="dig(_, _, X, Y, _) :- clear(X, Y). clear(X, Y) :- setDCellContent(X, Y, ' ').",
    ),
    "awarded dot": maze(*ROOM, dots=3, init=tool("win"), extra="win(_, _, _, _, _) :- dotEaten."),
    "dot added at set-up": maze(*ROOM, dots=3, init="setDCellContent(2, 1, '.')"),
    "dot under the start": maze(*ROOM, dots=3).replace("'#  ..#'", "'#. ..#'"),
    "statue in the border": maze("######", "#@..  ", "######", init=entity("s", "solid", 4)),
    "helper off the map": maze(*ROOM, init=entity("''", "object", -5, "solid(true)")),
    "fixed scenery": maze(
        *ROOM, init=entity("o", "object", 2, f"{DESCRIBED}, static(true), use_rule(norule)")
    ),
}


def codes(problems):
    return [problem.diagnostic.code for problem in problems]


@pytest.mark.parametrize(
    ("code", "text"),
    [pytest.param(code, text, id=code) for code, texts in FLAWED.items() for text in texts],
)
def test_a_flaw_is_a_warning(sandbox, code, text):
    checkup = check_maze(sandbox, text)
    assert (checkup.errors, codes(checkup.warnings)) == ([], [code])


@pytest.mark.parametrize("name", SOUND)
def test_what_only_looks_like_a_flaw_is_not_reported(sandbox, name):
    assert str(check_maze(sandbox, SOUND[name])) == "No problems found."


def test_a_warning_says_where(sandbox):
    assert "(4,1) (dots out of reach: 2)" in str(check_maze(sandbox, maze(*SPLIT)))


def test_a_flaw_of_some_seeds_comes_once_with_a_seed_that_shows_it(sandbox, play):
    text = maze(*ROOM, init=entity("e", "mortal", "rnd(1, 3)"))
    (warning,) = check_maze(sandbox, text).warnings
    assert warning.diagnostic.code == "start_on_enemy"
    assert play(text, "do(move(none)).", seed=warning.seed).outcome == "dead"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (CORRIDOR + "broken(", "unbalanced_brackets"),
        (maze(*ROOM, init="fail"), "maze_goal_failed"),
        (maze(*ROOM, init=entity("e", "mortal", 3, rule="missing")), "unknown_predicate"),
    ],
    ids=["syntax", "set-up", "play"],
)
def test_a_maze_that_does_not_run_is_an_error(sandbox, text, code):
    assert codes(check_maze(sandbox, text).errors) == [code]


def test_a_maze_that_is_not_random_is_proved_in_one_game(sandbox):
    checkup = prove(sandbox, CORRIDOR, "do(move(right)).", "do", STANDARD_STAGES[1])
    assert (checkup.errors, checkup.proof) == ([], Proof(games=1, clean_wins=1, most_moves=3))


@pytest.mark.parametrize(
    ("controller", "words"),
    [
        ("do(move(none)).", "move limit with 0 of 3 dots"),
        ("do(move(right)) :- X = X.\nspare(Y).", "Used only once"),
        ("do(move(right)) :- see(list, right, _).", "not allowed at this stage"),
        ("do(move(right)) :- X is foo, X > 0.", "foo"),
    ],
)
def test_whatever_would_cost_the_controller_marks_is_an_error(sandbox, controller, words):
    checkup = prove(sandbox, CORRIDOR, controller, "do", STANDARD_STAGES[1])
    assert checkup.errors
    assert words in str(checkup)


def test_a_win_with_a_penalty_is_not_a_proof(sandbox):
    clumsy = ":- dynamic hit/0.\ndo(move(up)) :- \\+ hit, assertz(hit).\ndo(move(right))."
    assert "collisions 1" in str(prove(sandbox, CORRIDOR, clumsy, "do", STANDARD_STAGES[3]))


def test_a_controller_that_needs_luck_is_caught(sandbox):
    text = maze("######", "#@ ..#", "## ###", "######", init=entity("e", "mortal", "rnd([0, 2])"))
    proof = prove(sandbox, text, "do(move(right)).", "do", STANDARD_STAGES[3]).proof
    assert proof.games == 100
    assert 25 < proof.clean_wins < 75
