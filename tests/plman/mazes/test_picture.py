import io

from PIL import Image

from plman.mazes.opening import Openings
from plman.mazes.picture import CELL, picture
from tests.builders import maze


def drawn(sandbox, text):
    return Image.open(io.BytesIO(picture(Openings(sandbox, text).set_up(1)))).convert("RGB")


def test_each_thing_is_drawn_in_its_own_cell(sandbox):
    ghost = (
        "createGameEntity('E', mortal, 4, 1, inactive, norule, [appearance(attribs(a, red, b))])"
    )
    image = drawn(sandbox, maze("######", "#@.  #", "######", init=ghost))
    assert image.size == (7 * CELL, 4 * CELL)

    def colour(x, left_of_centre):
        return image.getpixel(((x + 1) * CELL - left_of_centre, 2 * CELL))

    wall, player, dot, floor, enemy = map(colour, range(5), (0, 6, 0, 0, 7))
    assert wall[2] > 2 * wall[0]
    assert min(player[:2]) > 200 > player[2]
    assert min(dot) > 150
    assert max(floor) < 50
    assert enemy[0] > 200 > enemy[1]


def test_the_largest_maze_gives_a_picture_of_a_bounded_size(sandbox):
    rows = ["#@" + "." * 198] + ["#." * 100] * 199
    assert max(drawn(sandbox, maze(*rows)).size) <= 2000
