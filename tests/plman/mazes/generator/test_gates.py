"""Each kind of puzzle, alone in a maze. The engine never gets to reject a draft here."""

from contextlib import suppress
from itertools import count, islice
from random import Random

import pytest

from plman.mazes.check import check_maze, prove
from plman.mazes.generator.cards import card_for
from plman.mazes.generator.controller import controller_text
from plman.mazes.generator.drafting import draft
from plman.mazes.generator.geometry import DeadEnd
from plman.mazes.generator.recipes import Recipe, recipe_for
from plman.stages import STANDARD_STAGES

PUZZLES = {
    (gate, recipe.random): None
    for recipe in (recipe_for(stage, 5) for stage in range(1, 5))
    for pool in recipe.pools
    for gate in pool
}


def drafts(gate, random):
    recipe = Recipe(((gate,),), rules=range(41), dots=range(60, 90), random=random)
    for seed in count():
        with suppress(DeadEnd):
            yield draft(Random(seed), recipe, gate, difficulty=1 + seed % 5)


@pytest.mark.parametrize(("gate", "random"), PUZZLES)
def test_every_planned_crossing_wins(sandbox, gate, random):
    for drawn in islice(drafts(gate, random), 2):
        maze, controller = drawn.layout.board.text({}), controller_text(drawn.sections)
        assert check_maze(sandbox, maze).warnings == []
        assert prove(sandbox, maze, controller, "do", STANDARD_STAGES[4]).errors == [], maze


@pytest.mark.parametrize(("gate", "random"), PUZZLES)
def test_the_card_names_the_mazes_own_appearances_in_both_languages(gate, random):
    layout = next(drafts(gate, random)).layout
    card = card_for(layout.board.text({}), 2, 1, gate.kind, layout)
    for language in ("en", "es"):
        told = " ".join(text.in_language(language) for text in (card.brief, *card.hints))
        assert "{" not in told
        for role, look in layout.gates[0].glyphs.items():
            assert f"`{look}`" in told or role in ("decoy", "mat", "archer")
