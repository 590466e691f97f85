import pytest

from plman.errors import InputError
from plman.logs import Log, write_log
from plman.logs.reading import read_log
from plman.replay import Frames
from plman.results import Versions
from tests.builders import CORRIDOR, script

START = """c(0, map([[#,#,#,#,#],[#,' ','.','.',#],[#,'\\'',',',1,'['],[]])).
c(0, cge(0,pacman,l(1,1),ap(@,normal,default,default))).
c(0, cge(2,object,l(2,1),ap(ñ,bold,cyan,default))).
"""
GAME = f"""{START}c(0, go(0,2)).
c(1, um(2,1,' ')).
c(1, me(0,2,1)).
c(2, do(0,2,1,1)).
c(4, cea(2,'K')).
c(4, cge(3,mortal,l(-1,1),ap('E',normal,red,default))).
c(4, me(3,3,1)).
c(5, um(3,1,' ')).
c(5, de(3)).
"""


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "game.log").write_text(text, encoding=encoding)
        return read_log(tmp_path / "game.log")

    return read


def test_each_record_of_the_original_is_replayed_in_its_turn(read):
    frames = Frames(read(GAME).replay)
    rows = ["#@ñ.#", "#@..#", "# @.#", "#ñ@.#", "#ñ@.#", "#K@E#", "#K@ #"]
    assert [frame.rows()[1] for frame in frames] == rows
    assert frames[0].grid[2:] == [("#", "'", ",", 1, "["), ()]
    assert frames[-1].board[2].foreground == "cyan"
    assert (frames[-1].counters["dots_eaten"], frames[-1].dots_total) == (1, 2)


@pytest.mark.parametrize(
    ("written", "text"),
    [
        (r"'it\'s \\ \x1B\[1m\t'", "it's \\ \x1b[1m\t"),
        ('"a string"', "a string"),
        ("f(_1,'A b')", "f(_1,'A b')"),
        ("'a','b'", "'a','b'"),
        ("')).'", "))."),
        ("-3", "-3"),
    ],
)
def test_what_was_written_is_shown_as_it_was(read, written, text):
    assert Frames(read(f"{START}c(0, w({written})).").replay)[1].messages[0].text == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_a_log_that_was_saved_again_is_the_same(read, encoding):
    assert read(GAME.replace("\n", "\r\n").strip(), encoding) == read(GAME)


def test_anything_else_is_skipped_and_never_run(read, tmp_path):
    odd = f":- tell('{tmp_path}/ran').\nc(0, dance(0)).\nc(999999999, de(0)).\nc(1, me(0,2"
    log = read(START + odd)
    assert log.skipped_lines == [4, 5, 6, 7]
    assert log.replay == read(START).replay
    assert not (tmp_path / "ran").exists()


def test_our_own_log_loses_nothing(play, tmp_path):
    game = play(CORRIDOR, script("move(up)", "say(ñ)", "move(right)"), seed=2**62 + 1)
    log = Log(game=game, versions=Versions("abc", "9.2.9"), maze="m.pl", rule="r")
    write_log(tmp_path / "game.log", log)
    assert read_log(tmp_path / "game.log") == log


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "not a game's log"), (CORRIDOR, "not a game's log"), ('{"plman_log":1,"ma', "damaged")],
)
def test_other_files_are_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)
