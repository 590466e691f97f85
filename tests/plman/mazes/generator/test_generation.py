import os
import re
import subprocess
import sys
from itertools import pairwise, permutations, product

import pytest
from msgspec import structs

from grading.grader import grade
from grading.rules import FULL_MARK, STAGES
from plman.errors import InputError
from plman.match import Match
from plman.mazes.check import check_maze
from plman.mazes.generator import generate
from plman.mazes.generator.recipes import recipe_for
from plman.stages import EXAM, STANDARD_STAGES
from tests.builders import HEADER

DIFFICULTIES = range(1, 6)
PASS_MARK = 7_500

# Explores at random and never gives up, but steps on nothing that is not plain floor or a mat.
RAMBLER = f"""{HEADER}
side(D) :- random_permutation([up, down, left, right], Sides), member(D, Sides).
do(move(D)) :- side(D), see(normal, D, '.').
do(move(D)) :- side(D), see(normal, D, X), member(X, [' ', :, x, ~, =, ;]).
do(move(none)).
"""


def marked(sandbox, maze, controller):
    stage = maze.card.stage
    rules = structs.replace(STAGES[stage], bans=STANDARD_STAGES[stage].bans)
    return grade(sandbox, maze.card.text, controller, rules, seed=7, record=False)


@pytest.mark.parametrize(("stage", "difficulty"), [*product(range(5), DIFFICULTIES), (EXAM, 3)])
def test_the_controller_scores_ten_within_the_stages_bans(sandbox, stage, difficulty):
    maze = generate(sandbox, stage, difficulty, seed=11)
    result = marked(sandbox, maze, maze.controller)
    assert (result.thousandths, result.warnings, result.hints) == (FULL_MARK, [], [])
    assert result.runs[0].random == (stage >= 3)
    assert check_maze(sandbox, maze.card.text).warnings == []
    assert result.runs[0].dots_total == re.search(r"map\(\[.*?\]\)", maze.card.text, re.S)[0].count(
        "."
    )
    assert maze.rules == len(re.findall(r"^\w+\(", maze.controller, re.M)) <= 40
    assert (maze.card.stage, maze.card.difficulty) == (stage, difficulty if stage else None)


@pytest.mark.parametrize("stage", range(1, 5))
def test_harder_mazes_take_more_rules_for_as_many_dots(stage):
    recipes = [recipe_for(stage, difficulty) for difficulty in DIFFICULTIES]
    for easier, harder in pairwise(recipes):
        assert easier.rules[-1] < harder.rules[0]
        assert easier.dots == harder.dots


@pytest.mark.parametrize("stage", range(1, 5))
def test_classmates_get_different_mazes_and_cannot_share_solutions(sandbox, stage):
    mazes = [generate(sandbox, stage, 2, seed) for seed in range(6)]
    assert len({maze.card.text for maze in mazes}) == len(mazes)
    assert len({maze.kind for maze in mazes}) >= 3
    copied = [marked(sandbox, maze, other.controller) for maze, other in permutations(mazes, 2)]
    assert sum(result.thousandths >= PASS_MARK for result in copied) <= 1


@pytest.mark.parametrize(("stage", "difficulty"), list(product([2, 3, 4], [1, 3])))
def test_walking_about_does_not_reach_three_quarters_of_the_dots(sandbox, stage, difficulty):
    maze = generate(sandbox, stage, difficulty, seed=5)
    with Match(sandbox, maze.card.text, RAMBLER) as match:
        games = [match.play(seed, 2000) for seed in range(3)]
    assert 0 < max(game.dots_eaten for game in games) < 0.75 * games[0].dots_total


def test_a_seed_gives_the_same_maze_in_any_process(sandbox):
    program = """
from plman.mazes.check import check_maze
from plman.mazes.generator import generate
from plman.sandbox import Sandbox
with Sandbox() as sandbox:
    for stage in (2, 4):
        maze = generate(sandbox, stage, 4, 2**62)
        print(maze.card.text + maze.controller)
"""
    elsewhere = subprocess.run(
        [sys.executable, "-c", program],
        env={**os.environ, "PYTHONHASHSEED": "1"},
        capture_output=True,
        text=True,
        check=True,
    )
    here = [generate(sandbox, stage, 4, 2**62) for stage in (2, 4)]
    assert elsewhere.stdout == "".join(f"{m.card.text}{m.controller}\n" for m in here)


def test_a_card_shows_neither_the_seed_nor_the_solution(sandbox):
    card = generate(sandbox, 3, 3, 987654321).card
    assert "987654321" not in repr(card)
    assert "do(" not in repr(card)
    assert "%" not in card.text


def test_stage_0_needs_no_difficulty(sandbox):
    assert generate(sandbox, 0, None, 1) == generate(sandbox, 0, 1, 1)


@pytest.mark.parametrize(
    ("stage", "difficulty", "complaint"),
    [(5, 1, "stage"), (-1, 1, "stage"), (1, 6, "difficulty"), (2, None, "difficulty")],
)
def test_a_cell_that_cannot_exist_is_refused(sandbox, stage, difficulty, complaint):
    with pytest.raises(InputError, match=f"The {complaint} must be"):
        generate(sandbox, stage, difficulty, 1)
