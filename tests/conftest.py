import pytest

from plman.match import Match
from plman.sandbox import Sandbox


@pytest.fixture(scope="session")
def sandbox():
    with Sandbox() as sandbox:
        yield sandbox


@pytest.fixture
def play(sandbox):
    """play(maze_text, controller_text, ...) gives the recorded game."""

    def play(maze, controller, *, rule="do", seed=1, max_moves=50, bans=()):
        with Match(sandbox, maze, controller, rule, bans) as match:
            return match.play(seed, max_moves, record=True)

    return play
