from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def stand_in_folder():
    return Path(__file__).parent / "stand_in"
