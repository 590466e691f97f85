from plman.original.cli import describe
from plman.original.comparison import Comparison, Difference, Fact


def test_a_maze_cannot_steer_the_terminal_through_a_difference():
    facts = [Fact("message", "\x1b[2J", "hello")]
    text = describe(Comparison(1, 0, Difference(1, 1, facts, ["#\x07#"], ["#.#"])))
    assert "ours      \\x1b[2J" in text
    assert text.endswith("ours     original\n#\\x07#   #.#")
