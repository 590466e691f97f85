import os
import signal

import pytest

from plman.match import Match
from plman.original.client import OriginalSandbox
from plman.sandbox import Sandbox


def pytest_addoption(parser):
    parser.addoption(
        "--postgresql",
        action="store_true",
        help="Run only the tests that use the `site` fixture, on a throwaway PostgreSQL server.",
    )


def pytest_configure():
    # A shell starts a background job with Ctrl-C ignored, and the commands under test inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(config, items):
    if config.getoption("postgresql"):
        items[:] = [item for item in items if "database" in item.fixturenames]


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


@pytest.fixture(scope="session")
def original_folder():
    """The original PLMan 2020, for those who have it."""
    folder = os.environ.get("PLMAN_ORIGINAL")
    if not folder:
        pytest.skip("PLMAN_ORIGINAL does not name an original PLMan folder")
    return folder


@pytest.fixture(scope="session")
def original(original_folder):
    with OriginalSandbox(original_folder) as sandbox:
        yield sandbox
