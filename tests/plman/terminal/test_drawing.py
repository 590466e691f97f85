import pytest

from plman.replay import Frames, Grid, Replay, Spawn
from plman.terminal.drawing import draw_frame


def frame(rows, *entities):
    return Frames(Replay(1, 0, [[Grid(tuple(map(tuple, rows))), *entities]]))[0]


@pytest.mark.parametrize(("x", "shown"), [(0, "@bcde"), (4, "cd@fg"), (9, "fghi@"), (99, "fghij")])
def test_the_window_centres_the_player_as_far_as_the_edges_allow(x, shown):
    assert draw_frame(frame(["abcdefghij"], Spawn(0, "pacman", x, 0, "@")), (5, 3)).plain == shown


def test_each_appearance_takes_one_column():
    looks = ["", 7, "long", "\x1b", "日", "ñ"]
    entities = [Spawn(2 + x, "object", x, 0, look) for x, look in enumerate(looks)]
    assert draw_frame(frame(["......"], *entities)).plain == ".7l??ñ"


@pytest.mark.parametrize(
    ("colours", "style"),
    [(("bold", "red", "cyan"), "bold red on cyan"), (("link x", "mauve", 3), "none")],
)
def test_known_colours_are_drawn_and_others_ignored(colours, style):
    picture = draw_frame(frame(["."], Spawn(2, "mortal", 0, 0, "E", *colours)))
    assert str(picture.spans[0].style if picture.spans else "none") == style
