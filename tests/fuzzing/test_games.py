"""What holds for any maze, controller and seed."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from grading.copying.shapes import shapes_of
from grading.grader import grade
from grading.rules import FULL_MARK, Penalties, Rules
from plman.clauses import read_clauses
from plman.errors import ControllerError, InputError, MazeError
from plman.match import Match
from plman.mazes.check import check_maze
from plman.mazes.convert import program_for
from plman.mazes.opening import Openings
from plman.mazes.picture import picture
from plman.replay import Frames, read_replay
from plman.results import NO_REPLAY
from plman.session import LARGEST_SEED
from plman.sources import program_text
from tests.builders import maze, script
from tests.copied import DISGUISED
from tests.fuzzing.inputs import SOLVED, damaged, tries

MAZES, SOLUTIONS = zip(*SOLVED, strict=True)
SIDES = ["up", "down", "left", "right"]
ACTIONS = [f"{verb}({side})" for verb in ("move", "move", "get", "drop", "use") for side in SIDES]
WANDERER = f"do(Action) :- random_member(Action, [{', '.join(ACTIONS)}])."

seeds = st.integers(-LARGEST_SEED, LARGEST_SEED)
scripts = st.lists(st.sampled_from([*ACTIONS, "move(none)", "fly"]), max_size=40)
controllers = st.sampled_from([WANDERER, *SOLUTIONS]) | scripts.map(lambda each: script(*each))
matches = st.sampled_from(SOLVED) | st.tuples(st.sampled_from(MAZES), controllers)
penalties = st.builds(Penalties, *[st.integers(0, FULL_MARK)] * 6)


def assert_replay_agrees(game):
    frames = Frames(read_replay(game.replay))
    end = frames[-1]
    assert {**end.counters, "dots_total": end.dots_total} == {
        name: count for name, count in game.counters().items() if name != "moves"
    }
    return frames


@tries(40)
@given(matches, seeds, seeds)
def test_the_same_seed_gives_the_same_game_whatever_was_played_before(
    sandbox, programs, seed, other
):
    with Match(sandbox, *programs) as match:
        first = match.play(seed, 150, record=True)
    with Match(sandbox, *programs) as match:
        match.play(other, 150)
        again = match.play(seed, 150, record=True)
        # Prolog spends a few inferences on linking a predicate when it is first called.
        assert structs.replace(again, inferences=first.inferences) == first
        assert match.play(seed, 150).counters() == first.counters()


@tries(60)
@given(matches, seeds)
def test_a_replay_equals_its_game(sandbox, programs, seed):
    with Match(sandbox, *programs) as match:
        game = match.play(seed, 150, record=True)
    frames = assert_replay_agrees(game)
    assert game.error or len(frames) == game.moves + 1
    assert frames[0].rows() == Openings(sandbox, programs[0]).set_up(seed).rows()


@tries(40)
@given(matches, seeds, st.builds(Rules, st.integers(1, 3), st.integers(1, 200), penalties))
def test_a_mark_stays_between_0_and_10(sandbox, programs, seed, rules):
    marked = grade(sandbox, *programs, rules, seed, record=False)
    assert 0 <= marked.thousandths <= FULL_MARK
    if marked.thousandths == FULL_MARK:
        assert all(run.dots_eaten >= run.dots_total for run in marked.runs)


@tries(100)
@given(st.data())
def test_a_damaged_controller_gets_a_mark_and_a_reason(sandbox, data):
    good, solution = data.draw(st.sampled_from(SOLVED))
    with suppress(ControllerError):
        text = program_text(data.draw(damaged(solution)), "controller")
        marked = grade(sandbox, good, text, Rules(1, 30), 1)
        assert 0 <= marked.thousandths <= FULL_MARK
        assert marked.runs or marked.errors
        for note in marked.errors + marked.warnings + marked.hints:
            assert note.message
            assert (note.line or 1) <= text.count("\n") + 1 or note.file == "maze"


@tries(100)
@given(damaged(DISGUISED, *SOLUTIONS))
def test_a_damaged_controller_can_be_compared(sandbox, file):
    with suppress(ControllerError):
        text = program_text(file, "controller")
        end = 0
        for shape in shapes_of(*read_clauses(sandbox, [text])):
            assert end <= shape.start < shape.end <= len(text)
            end = shape.end


@tries(100)
@given(st.data())
def test_a_damaged_maze_plays_or_takes_the_blame(sandbox, data):
    good, solution = data.draw(st.sampled_from(SOLVED))
    with suppress(MazeError):
        text = program_text(data.draw(damaged(good)), "maze")
        marked = grade(sandbox, text, solution, Rules(1, 60), 1)
        assert 0 <= marked.thousandths <= FULL_MARK
        if marked.runs[0].replay != NO_REPLAY:
            assert_replay_agrees(marked.runs[0])


def test_a_number_too_long_for_python_is_the_mazes_fault(play):
    with pytest.raises(MazeError, match="memory"):
        play(maze("@..", dots="9" * 5000), "do(move(right)).")


@tries(25)
@given(damaged(*MAZES))
def test_a_damaged_maze_can_be_checked_and_drawn(sandbox, file):
    with suppress(MazeError):
        text = program_text(file, "maze")
        if not check_maze(sandbox, text).errors:
            assert picture(Openings(sandbox, text).set_up(1)).startswith(b"\x89PNG")


@tries(50)
@given(damaged("#######\n#@..O.#\n#.a 1E#\n#'b\\c.#\n#######\n"))
def test_a_drawing_is_refused_or_gives_a_maze_that_plays(sandbox, file):
    try:
        program = program_for(program_text(file, "maze"))
    except (InputError, MazeError):
        return
    assert Openings(sandbox, program).set_up(1).dots_total >= 1
