"""Each goal runs at the end of `initMap`, in a room that has a key K and a ghost G."""

import pytest

from tests.builders import events, maze, printed, script

SET_UP = """
createGameEntity(K, k, object, 2, 1, inactive, norule,
    [name(key), description(d), solid(false), appearance(attribs(bold, red, black))]),
createGameEntity(G, 'E', mortal, 4, 1, active, norule, 0), nonvar(K-G)
"""


def room(goal, extra=""):
    return maze("######", "#@ . #", "#    #", "######", init=f"{SET_UP}, {goal}", extra=extra)


@pytest.mark.parametrize(
    ("goal", "result"),
    [
        ("d_entityId(N), X = K-G-N", "2-3-4"),
        ("createGameEntity(I, a, object, rnd(3, 3), rnd([2]), no, no, data(n, solid, x, u, t)),"
         " solidEntity(I), \\+ staticObject(I), entityLocation(I, A, B, _), X = A-B", "3-2"),
        ("findall(I-T, entityType(I, T), X)", "[0-pacman,2-object,3-mortal]"),
        ("getObjectFrom(0, 2, 1), isObjectGot(K), \\+ aliveEntity(K), havingObject, d_object(0, _),"
         " findall(I, entityLocation(I, 1, 1, _), X)", "[0,2]"),
        ("getObjectFrom(G, 2, 1), destroyGameEntity(G), entityLocation(K, X, _, _)", "4"),
        ("getObjectFrom(G, 2, 1), dropObjectIfEntityHas(G), getAllEntitiesFrom(X, 4, 1, [G])",
         "[2]"),
        ("getObjectFrom(0, 2, 1), retractall(d_object(0, _)), \\+ havingObject, X = y", "y"),
        ("destroyGameEntity(K), destroyGameEntity(99), objectName(K, X)", "key"),
        ("\\+ changeObjectName(K, a, b), changeObjectName(K, new, key), entityName(K, X)", "new"),
        ("changeEntityAppearance(K, 5, k), see(normal, right, X)", "5"),
        ("invertEntityColors(K), changeEntityAppearance(K, A, normal, F, _), X = A-F", "k-black"),
        ("\\+ changeEntityAppearance(G, a, _, _, _), \\+ invertEntityColors(G), X = y", "y"),
        ("changeEntityLocation(0, 3, 1, A, _), playerStats(get(remaining_dots(N))), X = A-N",
         "1-1"),
        ("getDMap(M), moveEntity(0, M, 3, 1), playerStats(get(game_status, X))", "finished"),
        ("makeObjectSolid(G), makeObjectStatic(K), solidEntity(G), staticObject(X)", "2"),
        ("\\+ checkSamePlaceAsOtherObjectAndDestroy(K), changeEntityLocation(K, 4, 1, _, _),"
         " checkSamePlaceAsOtherObjectAndDestroy(K), \\+ aliveEntity(K), X = y", "y"),
        ("destroyEverythingAt(3, 1, [], []), destroyEverythingAt(5, 1, [], []),"
         " destroyEverythingAt(2, 1, [k], []), destroyEverythingAt(4, 1, [], []),"
         " see(0, list, right, X)", "[k,' ',' ',#]"),
        ("getDMap(M), doEntityAction(G, M, move(down)), whatYouSee(0, M, 4, 2, X)", "E"),
        ("seeEntities(first, 3, 1, right, A), seeEntities(first, 3, 1, down, B), X = A-B",
         "[3]-[]"),
        ("see(G, list, left, X)", "['.',k,@,#]"),
        ("doAction(G, say(boo)), hear(G, list, X)", "[msg(noname,mortal,boo)]"),
        ("getDMap(M), updateCellContent(2, 2, #, M, N), \\+ collision(2, 2), collision(2, 2, N),"
         " updateDMap(N), collision(2, 2), see(normal, right, X)", "k"),
        ("setDCellContent(1, 2, '.'), \\+ setDCellContent(9, 9, a), getDMap(M),"
         " findall(A-B, getCellContent(A, B, M, '.'), X)", "[3-1,1-2]"),
        ("isInsideMap(5, 3), \\+ isInsideMap(6, 0), \\+ collision(-1, 0), X = y", "y"),
        ("playerStats(add(remaining_dots, 2)), dotEaten, playerStats(get(remaining_dots, X))", "2"),
        ("dynamicProperties(add(K, hp(1))), dynamicProperties(add(K, hp(2))),"
         " dynamicProperties(setOrAdd(K, mp(3))), dynamicProperties(set(K, mp, 4)),"
         " dynamicProperties(get(K, hp(A))), dynamicProperties(get(K, mp, B)), X = A-B", "1-4"),
        ("dynamicProperties(create(S, [a(1), a(2)])), \\+ dynamicProperties(get(S, a(2))),"
         " dynamicProperties(destroy(S)), \\+ dynamicProperties(get(S, a(_))), X = S", "4"),
        ("appendRepeatNTimes(a, 2, [b], L), stringListConcat(X, L)", "baa"),
        ("cheeseTools:getParamFromList(A, p, 0, [p(1)]), getParamFromList(B, q, 0, []), X = A-B",
         "1-0"),
        ("randomBetween(2, 1 + 1, A), randomFromList(B, [b]), randomPermutation([c], C), X = A-B-C",
         "2-b-[c]"),
        ("'pl-man':own(A), 'pl-man':entityType(G, B), loadNewBehaviour(missile), X = A-B",
         "mine-mortal"),
        ("retract(d_entity(G, T, S, R, location(A, B, _), D)),"
         " assert(d_entity(G, T, S, R, location(A, B, f), D)), entityLocation(G, _, _, X)", "f"),
    ],
)  # fmt: skip
def test_the_maze_api(play, goal, result):
    game = play(room(f"{goal}, msgWindowWrite(X)", "own(mine)."), script())
    assert printed(game, "message") == result


def test_old_mazes_write_to_the_action_queue(play):
    goal = "assert(d_doAction(G, move(down))), asserta(d_doAction(G, move(left)))"
    moves = events(play(room(goal), script("move(down)")), "move")
    assert moves[-3:] == [[0, 1, 2], [3, 3, 1], [3, 3, 2]]


def test_a_maze_and_a_controller_keep_their_own_predicates(play):
    controller = ":- dynamic own/1. own(controller). do(endGame) :- own(X), write(X)."
    game = play(room("own(X), write(X)", "own(maze)."), controller)
    assert (printed(game, "message"), printed(game)) == ("maze", "controller")
