from pathlib import Path

import pytest

from grading.marks import final_mark
from grading.rules import FULL_MARK, STAGES
from plman.match import Match
from plman.mazes.catalogue import shipped_mazes
from plman.results import Ban, Outcome, Report

SOLUTIONS = Path(__file__).parents[2] / "solutions"
SEEDS = 100
FIRST_RANDOM_STAGE = 3
ALLOWED_FROM = {Ban.DYNAMIC: 3, Ban.LIST_SENSOR: 4}

each_maze = pytest.mark.parametrize("card", shipped_mazes(), ids=lambda card: card.name)


def solution(card):
    return (SOLUTIONS / f"{card.name}.pl").read_text(encoding="utf-8")


@each_maze
def test_the_reference_controller_scores_ten_under_the_bans_of_its_stage(sandbox, card):
    rules = STAGES[card.stage]
    bans = [ban for ban, stage in ALLOWED_FROM.items() if card.stage < stage]
    random = card.stage >= FIRST_RANDOM_STAGE
    with Match(sandbox, card.text, solution(card), bans=bans) as match:
        assert match.report == Report()
        for seed in range(SEEDS if random else 1):
            game = match.play(seed, rules.max_moves)
            assert (game.outcome, game.random, game.hints) == (Outcome.WON, random, []), seed
            assert final_mark([game], 0, rules.penalties) == FULL_MARK, seed


def test_the_tutorials_come_first_and_in_order():
    tutorials = shipped_mazes()[:5]
    assert [card.name.split("-")[1] for card in tutorials] == list("12345")
    assert {(card.stage, card.difficulty) for card in tutorials} == {(0, None)}
