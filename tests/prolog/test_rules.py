"""The rules of the game, as a controller and a maze see them."""

import pytest

from tests.builders import CORRIDOR, HEADER, events, maze, printed, script

ROOM = ("#######", "#@   .#", "#     #", "#######")
STEP = """step(Id) :- dynamicProperties(get(Id, steps(Directions))),
    forall(member(D, Directions), doAction(Id, move(D)))."""


def thing(look, x, y, *properties, kind="object", rule="norule"):
    described = ", ".join([*properties, "name(thing)", "description(thing)"])
    state = "inactive" if rule == "norule" else "active"
    return f"createGameEntity({look}, {kind}, {x}, {y}, {state}, {rule}, [{described}])"


def ghost(x, y, steps=""):
    return thing("'E'", x, y, f"steps([{steps}])", kind="mortal", rule="step")


def room(*goals, extra=""):
    return maze(*ROOM, init=", ".join(goals) or "true", extra=STEP + "\n" + extra)


def penalties(game):
    return [reason for _, reason in events(game, "penalty")]


@pytest.mark.parametrize(
    ("goals", "actions", "reasons"),
    [
        ([], ["move(up)", "move(none)", "move(_)"], ["wall", "wall"]),
        ([thing("d", 2, 1, "solid(true)")], ["move(right)"], ["solid"]),
        ([thing("d", 2, 1, kind="solid")], ["move(right)"], ["solid"]),
        ([thing("d", 1, 1, "solid(true)")], ["move(none)"], ["solid"]),
        ([], ["get(right)", "drop(right)", "use(up)"], ["nothing_there", *["empty_hands"] * 2]),
        ([thing("k", 2, 1)] * 2, ["get(_)", "get(right)", "drop(up)"], ["hands_full", "wall"]),
        ([thing("k", 2, 1), thing("s", 2, 1, "static(true)")], ["get(right)"], ["static"]),
        ([thing("k", 1, 1)], ["get(here)", "drop(none)", "use(up-left)"], ["bad_direction"] * 3),
        ([], ["dance", "unrestricted_move(up)", "3"], ["unknown_action"] * 3),
        ([thing("k", 2, 1)], ["get(right)", "use(up)"], ["use_failed"]),
        ([thing("k", 2, 1, "use_rule(norule)")], ["get(right)", "use(up)"], ["use_failed"]),
        (
            ["createGameEntity(k, object, 2, 1, inactive, norule, [static(true)])"],
            ["get(right)", "drop(right)"],
            ["nameless_object"],
        ),
        ([ghost(4, 2, "down, sideways")], [], []),
        ([ghost(4, 2, "down, sideways")], ["move(none)"], ["other_entity"]),
        ([thing("k", 2, 1, "steps([down])", rule="step")], ["get(right)"], ["other_entity"]),
    ],
)
def test_what_each_action_costs(play, goals, actions, reasons):
    assert penalties(play(room(*goals), script(*actions))) == reasons


@pytest.mark.parametrize(
    ("goals", "action", "outcome"),
    [
        ([ghost(2, 1, "left")], "move(right)", "dead"),
        ([ghost(2, 1, "right")], "move(right)", "dead"),
        ([ghost(1, 2, "up")], "move(right)", "gave_up"),
        ([ghost(1, 2, "up, right")], "move(none)", "dead"),
        ([ghost(1, 1)], "move(right)", "gave_up"),
        ([ghost(1, 1)], "move(none)", "dead"),
        ([thing("'E'", 2, 1, "solid(true)", kind="mortal")], "move(right)", "gave_up"),
        ([thing("x", 0, 0, rule="ambush")], "move(right)", "gave_up"),
        ([thing("x", 0, 0, rule="kill")], "move(right)", "ended_by_maze"),
        ([thing("x", 0, 0, rule="erase")], "move(right)", "dead"),
    ],
)
def test_death(play, goals, action, outcome):
    rules = """
    ambush(Id) :- createGameEntity(e, mortal, 1, 1, inactive, norule, 0), deactivateEntity(Id).
    kill(_) :- playerStats(set(game_status(finished))).
    erase(_) :- destroyGameEntity(0).
    """
    assert play(room(*goals, extra=rules), script(action)).outcome == outcome


def test_the_last_dot_under_a_ghost_wins(play):
    assert play(room(ghost(5, 1)), "do(move(right)).").outcome == "won"


def test_a_limit_allows_one_turn_more(play):
    game = play(CORRIDOR, "do(move(none)).", max_moves=5)
    assert (game.outcome, game.moves) == ("move_limit", 6)


def test_the_dot_at_the_start_is_eaten_and_the_declared_count_is_trusted(play):
    game = play(CORRIDOR.replace("start(1", "start(2").replace("dots(3", "dots(1"), "do(x).")
    assert (game.outcome, game.moves, game.dots_eaten) == ("won", 0, 1)


def test_a_failing_rule_still_lets_the_world_move(play):
    game = play(room(ghost(3, 1, "left")), "do(_) :- fail.")
    assert (game.outcome, game.moves, game.rule_failures) == ("dead", 2, 2)


@pytest.mark.parametrize(
    ("action", "code"),
    [("_", "unbound_action"), ("say(f(x))", "bad_say"), ("use(f(x), up)", "bad_spell")],
)
def test_a_meaningless_action_is_an_error(play, action, code):
    assert play(CORRIDOR, f"do({action}).").error.code == code


def test_an_unbound_direction_gets_a_hint(play):
    assert "unbound_direction" in [hint.code for hint in play(CORRIDOR, script("get(_)")).hints]


def test_use_tries_each_direction_until_the_rule_succeeds(play):
    rule = "wand(_, _, X, Y, How) :- write(How-X-Y), write(' '), How = zap(up)."
    game = play(
        room(thing("w", 2, 1, "use_rule(wand)"), extra=rule), script("get(right)", "use(zap, _)")
    )
    assert printed(game, "message") == "zap(right)-2-1 zap(left)-0-1 zap(up)-1-0 "


def test_the_entity_order(play):
    goals = [
        thing("a", 3, 1, "steps([none])", rule="tell"),
        thing("b", 3, 1, "steps([up])", rule="tell"),
        thing("c", 3, 1, "steps([])", rule="tell"),
    ]
    rule = "tell(Id) :- entityLocation(Id, _, _, Look), write(Look), step(Id)."
    assert printed(play(room(*goals, extra=rule), script("move(none)")), "message") == "abcbca"


def sensed(play, maze_text, template, goal, *actions):
    watch = f"findall({template}, ({goal}), L), writeln(L)"
    return printed(play(maze_text, script(*actions, watch=watch))).splitlines()[-1]


@pytest.mark.parametrize(
    ("goals", "near", "far"),
    [
        ([thing("a", 2, 1), thing("7", 2, 1)], "[a,7]", "[[a,' ',' ','.',#]]"),
        ([thing("a", 2, 1), thing("b", 2, 1, "solid(true)")], "[a,b]", "[[b]]"),
        ([thing("''", 2, 1), thing("' '", 5, 1)], "['']", "[[' ',' ',' ','.',#]]"),
        ([thing("n", 2, 1, kind="non_interactive")], "[' ']", "[[n,' ',' ','.',#]]"),
        ([thing("a", 6, 1)], "[' ']", "[[' ',' ',' ','.',#]]"),
        (
            [ghost(2, 1), thing("s", 3, 2, "solid(true)"), "getObjectFrom(2, 3, 2)"],
            "['E']",
            "[[s]]",
        ),
    ],
)
def test_the_two_kinds_of_sight(play, goals, near, far):
    assert sensed(play, room(*goals), "W", "see(normal, right, W)") == near
    assert sensed(play, room(*goals), "W", "see(list, right, W)") == far


def test_the_order_of_directions(play):
    assert sensed(play, CORRIDOR, "D", "see(_, D, _)") == (
        "[here,up,left,right,down,down-left,down-right,up-left,up-right,"
        "left-down,left-up,right-down,right-up,left,right,up,down]"
    )


def test_outside_the_grid_there_is_nothing(play):
    walk = ["move(left)"] * 2
    assert sensed(play, maze("@."), "W", "see(normal, _, W) ; see(list, _, W)", *walk) == "[]"


def test_format_1_0_keeps_numbers_apart_from_atoms(play):
    text = """map([[' ', 1, '1', #], []]). num_dots(1). pacman_start(0, 0).
    initMap :- addSolidObject(#)."""
    assert sensed(play, text, "W", "see(list, right, W)") == "[[1,'1',#]]"


def test_having_object(play):
    goal = "havingObject(X) ; havingObject(name(X)) ; havingObject(2), X = id ; havingObject, X = y"
    assert sensed(play, room(thing("k", 2, 1)), "X", goal) == "[]"
    assert sensed(play, room(thing("k", 2, 1)), "X", goal, "get(right)") == (
        "[appearance(k),thing,id,y]"
    )


@pytest.mark.parametrize(("x", "heard"), [(4, "[[msg(thing,object,hi_plman)]]"), (5, "[[]]")])
def test_sounds_carry_three_cells(play, x, heard):
    rule = """echo(Id) :- hear(Id, normal, msg(Who, pacman, Text)),
        atomic_list_concat([Text, Who], '_', Reply), doAction(Id, say(Reply))."""
    talking = room(thing("p", x, 1, rule="echo"), extra=rule)
    assert sensed(play, talking, "M", "hear(list, M)", "say(hi)") == heard


def test_write_quotes_only_inside_terms(play):
    game = play(CORRIDOR, "do(endGame) :- write('A b'), write(f('A', \"s\")), write(_), nl.")
    assert printed(game) == "A bf('A',\"s\")_NOT_INSTANTIATED_\n"


def test_steady_output_is_cut_from_the_replay_and_costs_nothing(play):
    game = play(CORRIDOR, "do(move(none)) :- tab(60000).", max_moves=9)
    assert (game.outcome, len(printed(game))) == ("move_limit", 240_000)
    assert "output_cut" in [hint.code for hint in game.hints]


@pytest.mark.parametrize(
    ("rules", "acted", "failures"),
    [
        ("r :- doAction(move(up)), doAction(move(right)).", ["move(right)"] * 2, 0),
        ("r :- doAction(move(right)), fail.", ["move(right)"] * 2, 2),
        ("r.", [], 0),
        ("r :- doAction(_).", ["move(_)"] * 2, 0),
        ("r(init) :- doAction(move(right)). r.", ["move(right)"], 0),
        ("r(init) :- fail. r.", [], 1),
        ("r(other) :- fail. r.", [], 0),
    ],
)
def test_the_older_dialect(play, rules, acted, failures):
    game = play(CORRIDOR, HEADER + rules, rule="r", max_moves=1)
    assert ([text for (text,) in events(game, "act")], game.rule_failures) == (acted, failures)


def test_the_older_dialect_cannot_speak_and_sees_blank_entities(play):
    hidden = room(thing("' '", 5, 1))
    game = play(
        hidden, "r :- see(list, right, L), write(L), doAction(say(a)).", rule="r", max_moves=1
    )
    assert (game.erroneous_actions, printed(game)) == (2, "[' ',' ',' ',' ',#]" * 2)


@pytest.mark.parametrize(("x", "y", "rays"), [(9, 1, "[left,up]"), (3, 9, "[up]")])
def test_outside_the_grid_a_ray_runs_only_along_a_real_row(play, x, y, rays):
    blocks = [thing("d", *place, kind="solid") for place in ((x - 1, y), (x, y - 1))]
    text = room(*blocks, f"changeEntityLocation(0, {x}, {y}, _, _)")
    assert printed(play(text, script(watch="findall(D, see(list, D, _), L), write(L)"))) == rays


def test_speech_written_straight_into_the_queue_is_erroneous(play):
    text = room(thing("g", 2, 1), "assert(d_doAction(2, say(boo)))")
    game = play(text, script("move(none)"))
    assert (penalties(game), events(game, "say")) == (["other_entity"], [])
