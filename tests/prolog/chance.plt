:- use_module(plman(game/chance)).

:- begin_tests(chance).

% The numbers that the original draws after set_random(seed(5)), on SWI-Prolog 9.2.9.
test(maze_draws_as_the_original, [ condition(current_prolog_flag(version, 90209)),
                                   Drawn == [7, 1, [b, a, c], 9, v, 27224]
                                 ]) :-
    start_chance(5),
    draw_between(maze, 2, 7, X),
    pick(maze, [1, 5, 9], Y),
    shuffle(maze, [a, b, c], Shuffled),
    draw_between(maze, 3, 9, N),
    pick(maze, [u, v], Item),
    draw(maze, 1000000, Last),
    Drawn = [X, Y, Shuffled, N, Item, Last].

test(controller_does_not_disturb_the_maze, Disturbed == Alone) :-
    start_chance(5),
    draw(maze, 1000000, Alone),
    start_chance(5),
    draw(controller, 1000000, _),
    draw(maze, 1000000, Disturbed).

test(controller_draws_evenly, true(abs(Heads - 1000) < 100)) :-
    start_chance(5),
    aggregate_all(count, ( between(1, 2000, _), draw(controller, 2, 1) ), Heads).

test(a_trivial_shuffle_draws_nothing, fail) :-
    start_chance(5),
    shuffle(maze, [a], _),
    drew_by_chance.

:- end_tests(chance).
