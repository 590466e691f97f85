"""Runs the examples in the reference pages.

A block that opens with "```prolog maze" is a maze. One that opens with "```prolog OUTCOME [RULE]"
is a controller, which must end so in the last maze above it.
"""

import re
from pathlib import Path

import pytest

from plman.match import Match

ROOT = Path(__file__).parent.parent


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text()
    found = re.findall(rf"^```{language}(.*)\n((?s:.*?))^```", text, re.MULTILINE)
    assert found
    return [(words.split(), code) for words, code in found]


@pytest.mark.parametrize("page", ["controllers.md", "mazes.md", "writing-mazes.md"])
def test_prolog_examples(sandbox, page):
    for (outcome, *rule), code in blocks(page, "prolog"):
        if outcome == "maze":
            maze = code
            continue
        with Match(sandbox, maze, code, *rule) as match:
            game = match.play(seed=1, max_moves=50)
        slips = game.collisions + game.failed_attempts + game.erroneous_actions + game.rule_failures
        assert (game.outcome, slips, match.report.warnings) == (outcome, 0, []), code


def test_python_examples(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    for _, code in blocks("python-api.md", "python"):
        exec(code, {})
    stepped, marked = capsys.readouterr().out.splitlines()
    assert re.fullmatch(r"\w+ [1-9]\d* of \d+", stepped)
    assert marked == "won 10.0"


def test_the_maze_reference_names_the_whole_api():
    source = (ROOT / "prolog/maze/maze_api.pl").read_text()
    exports = set(re.findall(r"(\w+)/\d", source[: source.index("]).")]))
    page = (ROOT / "docs/mazes.md").read_text()
    assert {name for name in exports if f"`{name}" not in page} == set()
