:- module(mirror,
          [ mirror_counters/0,
            mirror_turn/0
          ]).

/** <module> Keeps our world a copy of the original's, which is what records its games

The original's world is read through its maze API between turns, so a replay holds the net change
of each turn. No rule runs in the copy.
*/

:- use_module(library(apply), [maplist/2, maplist/3, partition/4]).
:- use_module(library(lists), [append/2, append/3, member/2, nth0/3, same_length/2]).
:- use_module('../game/entities').
:- use_module('../game/grid', [add_wall/1, rows/1, set_content/3, wall/1]).
:- use_module('../game/lifecycle').
:- use_module('../game/properties').
:- use_module('../game/records').
:- use_module('../game/score', [counter/2, expect_dots/1, set_counter/2]).
:- use_module('../game/sounds', [forget_sounds/1, say/2]).
:- use_module('../game/tape', [recording/0]).
:- use_module('../maze/maze_api', [playerStats/1]).

%!  mirror_counters is det.

mirror_counters :-
    (   counter(dots_total, 0),
        'pl-man':num_dots(Total)
    ->  expect_dots(Total)
    ;   true
    ),
    forall(( member(Name, [movements, max_movements, remaining_dots, collisions, bad_attempts,
                           unknown_actions, fails]),
             'pl-man':playerStats(get(Name, Value)),
             \+ playerStats(get(Name, Value))
           ),
           playerStats(set(Name, Value))).

%!  mirror_turn is det.
%
%   Unless the game is recorded, only the turn's number is needed, for the limit on output.

mirror_turn :-
    (   recording
    ->  mirror_counters,
        mirror_grid,
        mirror_entities,
        mirror_sounds
    ;   'pl-man':playerStats(get(movements, Moves)),
        set_counter(moves, Moves)
    ).

mirror_grid :-
    'pl-man':getDMap(Theirs),
    rows(Ours),
    (   Theirs == Ours
    ->  true
    ;   maplist(same_length, Theirs, Ours)
    ->  forall(changed_cell(Theirs, Ours, X, Y, Content),
               ( set_content(X, Y, Content), mirror_wall(Content) ))
    ;   replace_rows(Theirs),
        append(Theirs, Cells),
        sort(Cells, Contents),
        maplist(mirror_wall, Contents)
    ).

changed_cell(Theirs, Ours, X, Y, Content) :-
    nth0(Y, Theirs, Row),
    nth0(Y, Ours, OldRow),
    Row \== OldRow,
    nth0(X, Row, Content),
    \+ nth0(X, OldRow, Content).

mirror_wall(Content) :-
    (   \+ wall(Content),
        'pl-man':collision(0, 0, [[Content]])
    ->  add_wall(Content)
    ;   true
    ).

mirror_entities :-
    findall(seen(Id, X, Y, Look), 'pl-man':entityLocation(Id, X, Y, Look), Seen),
    partition(seen_on_board, Seen, Board, Carried),
    carried_objects(Held),
    maplist(drop_unless_still_held, Held),
    board_entities(Before),
    forall(( member(Entity, Before), entity_id(Entity, Id), \+ memberchk(seen(Id, _, _, _), Seen) ),
           destroy(Entity)),
    maplist(mirror_entity, Seen),
    maplist(mirror_carried, Carried),
    board_entities(Current),
    mirror_order(Board, Current).

seen_on_board(seen(Id, _, _, _)) :-
    'pl-man':entityType(Id, _).

drop_unless_still_held(Object) :-
    fields(Object, entity{id: Id, carrier: Carrier}),
    (   'pl-man':havingObject(Carrier, Id)
    ->  true
    ;   'pl-man':entityLocation(Id, X, Y, _)
    ->  put_down(Object, X, Y)
    ;   destroy(Object)
    ).

mirror_entity(seen(Id, X, Y, Look)) :-
    findall(Property, shown_property(Id, Property), Properties),
    (   entity(Id, Entity),
        exists(Entity)
    ->  forall(( member(Property, Properties), \+ property(Entity, Property) ),
               set_property(Entity, Property)),
        (   look(Entity, Look)
        ->  true
        ;   ignore(set_look(Entity, Look))
        )
    ;   (   'pl-man':entityType(Id, Type)
        ->  true
        ;   Type = object
        ),
        spawn_as(Id, Look, Type, X, Y, false, nonvar, Properties, _)
    ).

shown_property(Id, Property) :-
    Id \== 0,
    member(Property, [appearance(_), name(_), solid(_), static(_)]),
    'pl-man':dynamicProperties(get(Id, Property)).

mirror_carried(seen(Id, _, _, _)) :-
    entity(Id, Object),
    (   on_board(Object),
        'pl-man':entityLocation(CarrierId, _, _, _),
        'pl-man':havingObject(CarrierId, Id)
    ->  entity(CarrierId, Carrier),
        pick_up(Carrier, Object)
    ;   true
    ).

% Those that have not moved keep their order. From the first that has, each goes to the end.
mirror_order([], _).
mirror_order([seen(Id, X, Y, _)|Later], Current) :-
    entity(Id, Entity),
    (   fields(Entity, entity{x: X, y: Y}),
        append(_, [Same|Rest], Current),
        same_term(Same, Entity)
    ->  mirror_order(Later, Rest)
    ;   relocate(Entity, X, Y),
        mirror_order(Later, [])
    ).

% Only what the player hears is known, and its speaker only by name.
mirror_sounds :-
    board_entities(Entities),
    forall('pl-man':hear(0, normal, msg(Name, Type, Text)),
           ignore(( member(Speaker, Entities),
                    spoken_name(Speaker, Name),
                    fields(Speaker, entity{type: Type}),
                    say(Speaker, Text)
                  ))),
    maplist(forget_sounds, [player, others]).
