"""The fidelity benchmark's scenes. Comparing them needs PLMAN_ORIGINAL."""

from pathlib import Path

import pytest

from benchmarks.fidelity import CONTROLLER, scenes
from plman.match import Match
from plman.original.comparison import compare_games

SCENES = scenes()
BEHAVIOURS = Path(__file__).parents[3] / "prolog" / "behaviours"


def test_each_behaviour_has_a_scene():
    assert {file.stem for file in BEHAVIOURS.glob("*.pl")} <= set(SCENES)


@pytest.mark.parametrize("name", SCENES)
def test_random_play_breaks_no_behaviour(sandbox, name):
    with Match(sandbox, SCENES[name], CONTROLLER) as match:
        assert [match.play(seed, 80).error for seed in range(4)] == [None] * 4


@pytest.mark.parametrize("name", SCENES)
def test_the_engines_agree(sandbox, original, name):
    found = compare_games(sandbox, original, (SCENES[name], CONTROLLER, "do"), range(3), 80)
    assert found.difference is None
