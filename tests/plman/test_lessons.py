import re

import pytest

from grading.rules import Penalties
from plman.lessons import LESSON_NAMES, lesson, pictured
from plman.match import Match
from plman.results import Outcome, Report
from plman.stages import STANDARD_STAGES
from tests.builders import CORRIDOR

BLOCKS = re.compile(r"(?:```text\n([^`]*)```\s*)?```prolog\n([^`]*)```")


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("name", LESSON_NAMES)
def test_each_example_is_clean_and_wins_its_maze(sandbox, name, language):
    bans = () if name == "reference" else STANDARD_STAGES[int(name[-1])].bans
    examples = BLOCKS.findall(lesson(name, language).markdown)
    assert len(examples) == lesson(name, "en").markdown.count("```prolog") > 0
    for picture, code in examples:
        with Match(sandbox, pictured(picture) if picture else CORRIDOR, code, bans=bans) as match:
            game = match.play(1, 50)
        assert match.report == Report()
        assert game.error is None
        if picture:
            assert game.outcome is Outcome.WON
            assert (game.collisions, game.failed_attempts, game.hints) == (0, 0, [])


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_reference_gives_the_standard_penalties(language):
    costs = re.findall(r"\| 0[.,](\d\d)", lesson("reference", language).markdown)
    standard = Penalties()
    assert [int(cost) * 10 for cost in costs] == [
        getattr(standard, name) for name in Penalties.__struct_fields__
    ]


def test_a_lesson_has_its_title_apart():
    assert lesson("stage-0", "es").title == "Tu primer programa"
    assert lesson("stage-0", "fr").markdown.startswith("You are Pac-Man")


@pytest.mark.parametrize("name", ["stage-6", "../../README", ""])
def test_other_names_are_no_lessons(name):
    assert lesson(name) is None
