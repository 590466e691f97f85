import pytest

from plman.logs import Log
from plman.match import Match
from plman.results import Versions
from plman.terminal.recording import LiveGame
from tests.builders import CORRIDOR, HEADER, maze
from tests.terminals import GO_RIGHT, STUCK


@pytest.fixture
def watched(sandbox):
    """watched(maze, controller, max_moves) gives the live game, and the limits played so far."""

    def watched(maze, controller, max_moves):
        match, limits = Match(sandbox, maze, controller), []

        def play(limit):
            limits.append(limit)
            return Log(game=match.play(1, limit, record=True), versions=Versions("", ""))

        return LiveGame(play, max_moves), limits

    return watched


def test_a_stuck_game_is_played_only_as_far_as_it_is_watched(watched):
    game, limits = watched(CORRIDOR, STUCK, 0)
    assert game.reach(100) == 100
    assert limits == [500]
    assert game.reach(502) == 502
    assert limits == [500, 4000]
    assert not game.complete


def test_a_watched_game_is_the_game_that_is_not_drawn(watched, play):
    room = maze("#" * 22, *["#" + "." * 20 + "#"] * 9, "#@" + "." * 19 + "#", "#" * 22)
    wanderer = HEADER + "do(move(D)) :- random_member(D, [up, down, left, right])."
    game, _ = watched(room, wanderer, 900)
    early = game.frames[400]
    seen, unseen = game.log_until(game.reach(10**9)).game, play(room, wanderer, max_moves=900)
    assert (seen.counters(), seen.replay) == (unseen.counters(), unseen.replay)
    assert game.frames[400] == early


def test_the_ending_comes_from_the_real_limit(watched):
    telling = maze("#@.#", init="playerStats(get(max_movements, Limit)), writeln(Limit)")
    game, _ = watched(telling, GO_RIGHT, 7000)
    assert game.reach(1) == 1
    assert game.frames[1].messages[0].text == "7000"
