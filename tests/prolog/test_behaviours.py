"""Each behaviour's example in the manual, and its corners in behaviours.toml.

With PLMAN_ORIGINAL set, the original engine has to give the same pictures.
"""

import tomllib
from pathlib import Path

import pytest

from tests.builders import printed
from tests.films import EXAMPLES, check_film

HERE = Path(__file__).parent
BEHAVIOURS = sorted(file.stem for file in (HERE.parents[1] / "prolog" / "behaviours").glob("*.pl"))
CORNERS = tomllib.loads((HERE / "behaviours.toml").read_text())


@pytest.fixture(params=["sandbox", "original"])
def engine(request):
    return request.getfixturevalue(request.param)


def test_each_of_the_21_has_corners():
    assert sorted(CORNERS) == BEHAVIOURS
    assert len(BEHAVIOURS) == 21


@pytest.mark.parametrize("behaviour", BEHAVIOURS)
def test_the_example_in_the_manual(engine, behaviour):
    check_film(engine, *EXAMPLES[behaviour])


@pytest.mark.parametrize(
    ("behaviour", "name"),
    [(behaviour, name) for behaviour in CORNERS for name in CORNERS[behaviour]],
)
def test_corner(engine, behaviour, name):
    corner = CORNERS[behaviour][name]
    scene = f"load_behaviour({behaviour}).\nscene :- {corner['scene']}.\n"
    game = check_film(engine, scene, corner["film"])
    if "says" in corner and not engine.versions()[0].startswith("original"):
        assert corner["says"] in printed(game, "message")
