:- use_module(plman(game/entities)).
:- use_module(plman(game/lifecycle)).
:- use_module(plman(game/grid)).
:- use_module(plman(game/turn), [start_world/4]).

:- begin_tests(entities).

room :-
    start_world(0, -1, false, []),
    replace_rows([[' ', ' ', ' '], [' ', '.']]).

thing(X, Y, Entity) :-
    spawn(t, object, X, Y, false, nonvar, [], Entity).

ids(Entities, Ids) :-
    maplist(entity_id, Entities, Ids).

test(moving_sends_to_the_end, Ids == [0, 3, 2]) :-
    room,
    thing(0, 0, First),
    thing(0, 0, _),
    relocate(First, 0, 0),
    board_entities(Entities),
    ids(Entities, Ids).

test(changes_survive_backtracking_and_collection, Ids-Count == [2, 3, 4]-103) :-
    room,
    (   between(1, 102, N),
        (   N =< 3
        ->  thing(1, 1, _)
        ;   thing(0, 0, _)
        ),
        numlist(1, 100, _),
        fail
    ;   garbage_collect
    ),
    occupants(1, 1, Occupants),
    ids(Occupants, Ids),
    board_entities(Entities),
    length(Entities, Count).

test(a_new_grid_keeps_who_stands_where, Inside-Outside == [3]-[2]) :-
    room,
    thing(2, 0, _),
    thing(2, 1, _),
    replace_rows([[' '], [' ', ' ', ' ']]),
    occupants(2, 1, Now),
    occupants(2, 0, Off),
    maplist(ids, [Now, Off], [Inside, Outside]).

test(a_destroyed_carrier_leaves_its_load, Ids == [3]) :-
    room,
    thing(1, 0, Carrier),
    thing(0, 0, Load),
    pick_up(Carrier, Load),
    destroy(Carrier),
    occupants(1, 0, Occupants),
    ids(Occupants, Ids).

test(rows_once_read_do_not_change, Before-After == [' ', '.']-[' ', ' ']) :-
    room,
    rows([_, Before]),
    set_content(1, 1, ' '),
    rows([_, After]).

:- end_tests(entities).
