import pytest

from plman.errors import InputError
from plman.replay import LINES_KEPT, Frames, Replay, Write, read_replay
from tests.builders import CORRIDOR, HEADER, maze, script

KEY = """createGameEntity(k, object, 2, 1, inactive, norule,
    [name(key), description('A key'), solid(false), static(false), use_rule(norule)])"""
WITH_KEY = maze("######", "#@ ..#", "######", init=KEY, extra="norule(_, _, _, _, _).")


def frames_of(game):
    return Frames(read_replay(game.replay))


def test_frames_follow_the_game(play):
    frames = frames_of(play(WITH_KEY, script("get(right)", "move(right)", "drop(left)")))
    assert [frame.rows()[1] for frame in frames] == [
        "#@k..#",
        "#@ ..#",
        "# @..#",
        "#k@..#",
        "#k@..#",
    ]
    assert [frame.held and frame.held.name for frame in frames] == [None, "key", "key", None, None]
    assert frames[1].action == "get(right)"
    assert frames[0].walls == {"#"}


def test_other_entities_cover_the_player(play):
    frame = frames_of(play(WITH_KEY, script("move(right)")))[1]
    assert [entity.appearance for entity in frame.entities] == ["@", "k"]
    assert frame.rows()[1] == "# k..#"


def test_counters_end_as_the_games_do(play):
    game = play(CORRIDOR, script("move(up)", "get(up)", "jump", "move(right)", "move(down)"))
    counters = frames_of(game)[-1].counters
    assert counters == {name: getattr(game, name) for name in counters}
    assert counters["collisions"] == 2


def test_messages_tell_what_happened(play):
    actions = "move(up)", "get(right)", "use(left)", "say(hi)", "drop(right)", "get(here)"
    lines = frames_of(play(WITH_KEY, script(*actions)))[-1].messages
    assert [(line.turn, line.text) for line in lines] == [
        (1, "Collision: move(up) meets a wall."),
        (2, "Got key 'k'."),
        (3, "Using key 'k': use(left)."),
        (4, "plman '@' says: hi"),
        (5, "Dropped key 'k'."),
        (6, "Erroneous action: get(here) needs up, down, left or right."),
    ]


def test_pieces_of_output_join_into_lines(play):
    controller = HEADER + "do(endGame) :- write(a), write(b), nl, writeln(c), write(d)."
    lines = frames_of(play(CORRIDOR, controller))[-1].messages
    assert [line.text for line in lines] == ["ab", "c", "d"]


def test_any_order_gives_the_same_frames(play):
    pacing = HEADER + "do(move(D)) :- random_member(D, [left, right, up]), writeln(D)."
    game = play(maze("#########", "#..@..#.#", "#########"), pacing, max_moves=600)
    in_order = list(frames_of(game))
    frames = frames_of(game)
    for turn in (601, 0, 256, 255, 513, 512, 3, 600, -1):
        assert frames[turn] == in_order[turn]
    with pytest.raises(IndexError):
        frames[602]


def test_a_frame_keeps_only_the_latest_lines():
    frames = Frames(Replay(1, 0, [[Write(f"{turn}\n")] for turn in range(500)]))
    assert [int(line.text) for line in frames[-1].messages] == list(range(500 - LINES_KEPT, 500))


def test_what_is_not_a_replay_is_refused():
    with pytest.raises(InputError, match="not a replay"):
        read_replay(b'{"version": 1, "dots_total": 1, "turns": [[["move", "far"]]]}')


def test_a_game_too_long_to_record_keeps_its_result_and_its_first_turns(play):
    busy = maze(
        "#@ .#",
        init="createGameEntity(o, object, 2, 0, active, flicker, [])",
        extra="flicker(_) :- forall(between(1, 1000, _), setDCellContent(0, 0, '#')).",
    )
    game = play(busy, HEADER + "do(move(none)).", max_moves=1000)
    assert (game.outcome, game.moves) == ("move_limit", 1001)
    assert ("replay_cut", {"moves": "383"}) in [(hint.code, hint.details) for hint in game.hints]
    assert len(frames_of(game)) == 384
