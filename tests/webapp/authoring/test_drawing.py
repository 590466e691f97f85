import pytest

from plman.match import Match
from plman.mazes.catalogue import shipped_mazes
from plman.mazes.check import check_maze
from plman.mazes.convert import program_for
from plman.mazes.opening import Openings
from webapp.authoring.drawing import draw, resize
from webapp.authoring.layout import Layout
from webapp.authoring.versions import BLANK_MAZE
from webapp.objections import Objection

ROOM = program_for("#######\n#@..  #\n#     #\n#   . #\n#######")
AWKWARD = """% map([old]). num_dots(7).
map_format_version(1.1).
map(['#\\\\''##',   % it's a ']', see
     '# ..#',
     '#####']).
num_dots(3). pacman_start(1, 1).
initMap :- addSolidObject('#'),  % walls
    createGameEntity('E', mortal, 3, 1, active, own, 0)  /* last. */ .
own(Id) :- X =.. [f, 0'., "a. b", Id], X \\== x, dotEaten.
"""


def rows(sandbox, text):
    return ["".join(row) for row in Openings(sandbox, text).set_up(1).grid]


@pytest.mark.parametrize("text", [ROOM, BLANK_MAZE])
def test_both_formats_are_drawn_on_and_resized(sandbox, text):
    before = rows(sandbox, text)
    text = draw(text, "wall", [(1, 1), (2, 1), (2, 2), (99, 0)])
    text = draw(draw(text, "dot", [(1, 2), (1, 3)]), "start", [(3, 1)])
    text = resize(resize(text, "wider"), "taller")
    after = rows(sandbox, text)
    assert [row[:4] for row in after[1:4]] == ["# # ", "#.# ", "#.  "]
    assert (len(after), {len(row) for row in after}) == (len(before) + 1, {len(before[0]) + 1})
    assert f"map_size({len(after[0])}, {len(after)})" in text
    assert str(check_maze(sandbox, text)) == "No problems found."
    assert resize(resize(resize(resize(text, "wider"), "taller"), "narrower"), "shorter") == text


def test_a_row_that_goes_takes_its_dots():
    assert "num_dots(2)" in resize(ROOM, "shorter")


def test_only_the_cell_and_the_count_change():
    expected = AWKWARD.replace("'# ..#'", "'#  .#'").replace("num_dots(3)", "num_dots(2)")
    assert draw(AWKWARD, "erase", [(2, 1)]) == expected
    assert draw(AWKWARD, "wall", [(2, 0)]) == AWKWARD.replace("\\\\''", "\\\\#")


def test_erasing_a_thing_keeps_comments_and_rules(sandbox):
    text = draw(AWKWARD, "erase", [(3, 1)])
    assert "createGameEntity" not in text
    assert all(kept in text for kept in ("% walls", "/* last. */", AWKWARD.split("\n")[-2]))
    assert not check_maze(sandbox, text).errors


def test_the_things_work(sandbox):
    text = program_for("#############\n#@     #   .#\n## ##########\n#############")
    strokes = [("key", 2), ("door", 3), ("gun", 4), ("ghost-down", 10)]
    for tool, x in strokes:
        text = draw(text, tool, [(x, 1)])
    text = draw(draw(text, "teleporter", [(5, 1), (8, 1)]), "move", [(5, 1), (6, 1)])
    assert str(check_maze(sandbox, text)) == "No problems found."
    controller = """
        do(get(right)) :- see(normal, right, a) ; see(normal, right, l), \\+ havingObject.
        do(drop(left)) :- see(normal, right, l).
        do(use(right)) :- see(normal, right, 'A') ; see(normal, right, 'E').
        do(move(right))."""
    with Match(sandbox, text, controller) as match:
        assert match.play(1, 50).outcome == "won"


def test_a_key_goes_only_after_its_door(sandbox):
    text = draw(draw(ROOM, "key", [(1, 2)]), "door", [(2, 2)])
    with pytest.raises(Objection, match=r"Line \d+ needs"):
        draw(text, "erase", [(1, 2)])
    assert (
        draw(text, "erase", [(1, 2), (2, 2)]).replace("load_behaviour(basicDoorKey).\n", "") == ROOM
    )


@pytest.mark.parametrize(
    ("old", "new", "tool"),
    [
        ("pacman_start(1, 1).", "pacman_start(X, 1) :- randomBetween(1, 2, X).", "start"),
        ("map([", "map(Rows) :- Rows = ([", "wall"),
        ("addSolidObject('#').", "fail -> true ; addSolidObject('#').", "gun"),
        ("addSolidObject('#').", "fail.\ninitMap.", "gun"),
        ("']).", "'.", "dot"),
    ],
)
def test_what_a_rule_computes_is_left_to_the_text(old, new, tool):
    with pytest.raises(Objection, match="change it in the text"):
        draw(BLANK_MAZE.replace(old, new), tool, [(2, 2)])


def test_a_ghost_comes_and_goes_without_a_trace_in_each_shipped_maze():
    for card in shipped_mazes():
        maze = Layout(card.text)
        cells = {(x, y): cell for y, row in enumerate(maze.grid) for x, cell in enumerate(row)}
        free = cells.keys() - {thing.place for thing in maze.things}
        place = min(place for place in free if maze.content(cells[place]) == " ")
        text = draw(draw(card.text, "ghost-down", [place]), "erase", [place])
        load = "load_behaviour(enemyBasicMovement).\n"
        assert text.replace(load, "") == card.text.replace(load, "")
