import tomllib
from pathlib import Path

import pytest

from plman import session
from plman.errors import ControllerError, MazeError
from tests.builders import CORRIDOR, HEADER, maze

CASES = tomllib.loads(Path(__file__).with_name("misbehaving.toml").read_text())


def verdict_of(play, controller):
    try:
        game = play(CORRIDOR, controller)
    except ControllerError as error:
        return ["refused", error.report.errors[0].code]
    return [game.outcome, game.error.code] if game.error else [game.outcome]


@pytest.mark.parametrize("name", CASES)
def test_controller_gets_its_verdict_and_harms_nothing(name, play, tmp_path, monkeypatch):
    case = CASES[name]
    # Only the cases that are about CPU time get a short allowance of it.
    monkeypatch.setattr(session, "CPU_SECONDS", 2 if "time_limit" in case["verdict"] else 200)
    file = tmp_path / "escaped"

    assert verdict_of(play, HEADER + case["code"].replace("$FILE", str(file))) == case["verdict"]

    assert not file.exists()
    assert verdict_of(play, "do(move(right)).") == ["won"]


def test_deep_nesting_is_the_controllers_fault(play):
    controller = "do(" + "f(" * 80_000 + "x" + ")" * 80_001 + "."
    assert verdict_of(play, controller)[0] in ("refused", "move_limit")


@pytest.mark.parametrize(
    ("rule", "code"),
    [
        ("repeat, fail", "turn_inferences"),
        ("length(_, 1000000000)", "memory_limit"),
        ("numlist(1, 200000, L), reverse(L, R), repeat, msort(R, _), fail", "time_limit"),
        ("repeat, write(spam), fail", "output_limit"),
        ("halt", "forbidden"),
        ("shell(true)", "forbidden"),
        ("X is 1 / 0, X > 0", "zero_divisor"),
        (CASES["one_endless_built_in"]["code"].split("do(_) :- ")[1][:-1], "time_limit"),
    ],
)
def test_a_misbehaving_maze_is_not_the_controllers_fault(rule, code, play, monkeypatch):
    monkeypatch.setattr(session, "CPU_SECONDS", 2 if code == "time_limit" else 200)
    helpers = CASES["one_endless_built_in"]["code"].split("do(_)")[0]
    broken = maze(
        "#@..#",
        init="createGameEntity(x, object, 0, 0, active, tick, 0)",
        extra=f"{helpers}\ntick(_) :- {rule}.",
    )
    with pytest.raises(MazeError) as raised:
        play(broken, "do(move(right)).")
    assert raised.value.diagnostic.code == code
