import pytest

from plman.errors import InputError
from plman.mazes.check import Checkup, check_maze
from plman.mazes.convert import program_for
from plman.mazes.opening import Openings
from plman.sources import program_text

DRAWING = "#'\\ñ1#\n#@ O.#\n#E...#\n######"


def test_the_program_is_the_maze_that_was_drawn(sandbox):
    program = program_for(DRAWING)
    frame = Openings(sandbox, program).set_up(1)
    assert frame.rows() == DRAWING.split("\n")
    assert frame.walls == set("#'\\ñ1")
    assert frame.dots_total == 4
    assert [entity.type for entity in frame.entities] == ["pacman", "object", "mortal"]
    assert check_maze(sandbox, program) == Checkup()


@pytest.mark.parametrize(
    "saved",
    [
        (DRAWING + "\n").encode(),
        ("\n \n" + DRAWING + "\n\n\t\n").encode(),
        DRAWING.replace("\n", "\r\n").encode("cp1252"),
        DRAWING.replace("\n", "\r").encode("utf-8-sig"),
        DRAWING.encode("utf-16"),
        DRAWING.replace("\n", "  \t\n").encode(),
        DRAWING.replace(" ", "\u00a0").replace("...", "…").encode(),
        DRAWING.replace("ñ", "n\u0303").encode(),
    ],
)
def test_how_it_was_saved_makes_no_difference(saved):
    assert program_for(program_text(saved, "maze")) == program_for(DRAWING)


def test_spaces_trimmed_outside_the_walls_are_put_back():
    assert program_for(" ##\n#@.#\n ##") == program_for(" ## \n#@.#\n ## ")


def test_a_maze_needs_no_walls(play):
    assert play(program_for("@.."), "do(move(right)).").outcome == "won"


@pytest.mark.parametrize(
    ("drawing", "message"),
    [
        (" \n", "no maze"),
        ("####\n#..#\n####", "no @"),
        ("####\n#@ #\n####", "no dots"),
        ("\n#####\n#@.@#\n#####", "Line 3, column 4: this is a second @"),
        ("#####\n#@\t.#\n#####", "Line 2, column 3: a tab"),
        ("#####\n#@\u200b.#\n#####", "Line 2, column 3: U\\+200B"),
        ("#####\n#@..\n#####", "Line 2, column 5: the line ends here"),
        ("#####\n#@..#\n##", "Line 3, column 3: the line ends here"),
        ("@" + "." * 200, "at most 200 by 200"),
    ],
)
def test_an_ambiguous_drawing_is_refused_with_its_cause(drawing, message):
    with pytest.raises(InputError, match=message):
        program_for(drawing)
