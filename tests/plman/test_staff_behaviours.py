"""Behaviours from the folder that PLMAN_BEHAVIOURS names."""

import pytest

from plman.errors import InputError, MazeError, SandboxError
from plman.match import Match
from plman.sandbox import Sandbox
from tests.builders import maze, printed
from tests.films import EXAMPLES, PROGRAMS, check_film

BLINKER = next(program for program in PROGRAMS if program.startswith(":- module(blinker"))
TALLY = """:- module(tally, [tally/0]).
:- use_module(plman(maze/behaviour_kit)).
:- dynamic count/1.
count(10).
tally :-
    retract(count(N)), succ(N, M), assertz(count(M)),
    numlist(1, 1000000, Many), random_member(Drawn, Many),
    msgWindowWrite('ñ'-M-Drawn).
"""


def sandbox_with(folder, **files):
    for name, content in files.items():
        (folder / f"{name}.pl").write_bytes(content)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PLMAN_BEHAVIOURS", str(folder))
        return Sandbox()


@pytest.fixture(scope="module")
def staffed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("behaviours")
    tally = TALLY.replace("\n", "\r\n").encode("utf-16")
    with sandbox_with(folder, blinker=BLINKER.encode(), tally=tally) as sandbox:
        yield sandbox


def test_the_example_in_the_manual(staffed):
    assert printed(check_film(staffed, *EXAMPLES["blinker"]), "message") == "open\n"


def test_games_stay_repeatable(staffed):
    text = maze("####", "#@.#", "####", init="tally", extra="load_behaviour(tally).")
    with Match(staffed, text, "do(move(right)).") as match:
        games = [match.play(seed, record=True) for seed in (1, 2, 1)]
    first, second, again = (printed(game, "message") for game in games)
    assert first == again != second
    assert second.startswith("ñ-11-")
    assert games[0].random


@pytest.mark.parametrize(
    ("arguments", "code", "has_line"),
    [("0, true", "behaviour_fault", False), ("1, _ is 1 / 0", "zero_divisor", True)],
)
def test_an_exception_is_blamed_on_whoever_raised_it(staffed, arguments, code, has_line):
    init = f"""createGameEntity(Id, '|', object, 2, 1, active, blinker,
        [solid(true), appearance(attribs(bold, red, black))]), blinker(init, Id, {arguments})"""
    text = maze("#####", "#@ .#", "#####", init=init, extra="load_behaviour(blinker).")
    with Match(staffed, text, "do(move(none)).") as match, pytest.raises(MazeError) as raised:
        match.play(1)
    error = raised.value.diagnostic
    assert (error.code, error.line is not None) == (code, has_line)
    assert ("blinker.pl" in error.message) != has_line


def test_the_version_tells_that_they_were_there(staffed, sandbox):
    assert staffed.versions()[0].startswith(sandbox.versions()[0] + ".")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("b", ":- module(b, [b/1]).\n\nb(X) :- f(X.\n", "b.pl:3:.*Syntax error"),
        ("b", ":- module(b, [b/1]).\nb(Id) :- solidEntity(Id).", "b/1 calls solidEntity/1, which"),
        ("b", ":- module(b, [b/1]).", "b/1 is not defined"),
        ("b", "b(_).", r"must start with :- module\(b, "),
        ("b", ":- module(b, [dotEaten/0]).\ndotEaten.", "exports dotEaten/0, which mazes already"),
        ("gunBasic", ":- module(gunBasic, []).", "The name gunBasic is taken"),
    ],
)
def test_a_broken_file_is_explained(tmp_path, name, text, cause):
    with (
        sandbox_with(tmp_path, **{name: text.encode()}) as sandbox,
        pytest.raises(SandboxError, match=f"(?s){name}.pl cannot be used.*{cause}") as refusal,
    ):
        sandbox.versions()
    assert "Traceback" not in str(refusal.value)


def test_the_folder_must_exist(tmp_path):
    with pytest.raises(InputError, match="not a folder"):
        sandbox_with(tmp_path / "missing")
