:- module(lifecycle,
          [ spawn_player/0,
            player/1,
            spawn/8,
            spawn_as/9,
            new_property_set/2,
            destroy/1,
            pick_up/2,
            put_down/3,
            drop_held/1,
            place/3,
            eat_dot/2,
            clear_cell/3
          ]).

/** <module> Entities coming, going and changing hands
*/

:- use_module(library(error), [must_be/2]).
:- use_module(entities).
:- use_module(grid, [content/3, inner_cell/2, set_content/3]).
:- use_module(properties, [looks/2, solidity/3]).
:- use_module(records).
:- use_module(score, [credit_dot/0, finish/1]).
:- use_module(tape, [json_value/2, record/1, recording/0]).

:- meta_predicate
    spawn(+, +, +, +, +, 1, +, -),
    spawn_as(+, +, +, +, +, +, 1, +, -).

%!  spawn_player is det.
%
%   The player is entity 0. Mazes count on their first entity being 2.

spawn_player :-
    spawn(@, pacman, -1, -1, false, nonvar,
          [name(plman), appearance(attribs(bold, yellow, default))], Player),
    nb_linkval(plman_player, Player),
    new_property_set([], _).

%!  player(-Player) is det.

player(Player) :-
    nb_getval(plman_player, Player).

%!  spawn(+Look, +Type, +X, +Y, +Active:boolean, :Rule, +Properties, -Entity) is det.
%!  spawn_as(+Id, +Look, +Type, +X, +Y, +Active:boolean, :Rule, +Properties, -Entity) is det.

spawn(Look, Type, X, Y, Active, Rule, Properties, Entity) :-
    fresh_id(Id),
    spawn_as(Id, Look, Type, X, Y, Active, Rule, Properties, Entity).

spawn_as(Id, Look, Type, X, Y, Active, Rule, Properties, Entity) :-
    must_be(integer, X),
    must_be(integer, Y),
    new_entity(Id, Look, Type, Active, Rule, Properties, Entity),
    put_on_board(Entity, X, Y),
    (   recording
    ->  json_value(Type, TypeValue),
        looks(Entity, Looks),
        Event =.. [spawn, Id, TypeValue, X, Y|Looks],
        duplicate_term(Event, Lasting),
        record(Lasting)
    ;   true
    ).

%!  new_property_set(+Properties, -Entity) is det.

new_property_set(Properties, Entity) :-
    fresh_id(Id),
    new_entity(Id, '', none, false, nonvar, Properties, Entity).

new_entity(Id, Look, Type, Active, Rule, Properties, Entity) :-
    solidity(Type, Properties, Solid),
    fields(Draft, entity{rank: 0, id: Id, place: nowhere, x: 0, y: 0, type: Type, look: Look,
                         solid: Solid, held: none, active: Active, rule: Rule, memories: [],
                         carrier: none, properties: Properties}),
    duplicate_term(Draft, Entity),
    register(Entity).

%!  destroy(+Entity) is det.
%
%   What it carried stays behind. Destroying the player is its death.

destroy(Entity) :-
    (   exists(Entity)
    ->  drop_held(Entity),
        (   on_board(Entity)
        ->  take_off_board(Entity)
        ;   take_from_hand(Entity)
        ),
        entity_id(Entity, Id),
        record(remove(Id)),
        (   Id == 0
        ->  finish(dead)
        ;   true
        )
    ;   true
    ).

%!  pick_up(+Carrier, +Object) is det.

pick_up(Carrier, Object) :-
    take_off_board(Object),
    put_in_hand(Object, Carrier),
    entity_id(Carrier, CarrierId),
    entity_id(Object, Id),
    record(take(CarrierId, Id)).

%!  put_down(+Object, +X, +Y) is det.

put_down(Object, X, Y) :-
    take_from_hand(Object),
    put_on_board(Object, X, Y),
    entity_id(Object, Id),
    record(drop(Id, X, Y)).

%!  drop_held(+Carrier) is det.

drop_held(Carrier) :-
    (   held(Carrier, Object)
    ->  location(Carrier, X, Y),
        put_down(Object, X, Y)
    ;   true
    ).

%!  place(+Entity, +X, +Y) is semidet.
%
%   As relocate/3, and the player eats the dot that it lands on.

place(Entity, X, Y) :-
    relocate(Entity, X, Y),
    (   fields(Entity, entity{id: 0}),
        eat_dot(X, Y)
    ->  true
    ;   true
    ).

%!  eat_dot(+X, +Y) is semidet.

eat_dot(X, Y) :-
    content(X, Y, '.'),
    set_content(X, Y, ' '),
    credit_dot.

%!  clear_cell(+X, +Y, :Spared) is det.
%
%   Destroys the occupants, then what the survivors carry, and blanks the content, except on the
%   border of the grid. Spared is asked about each as entity(Entity) or content(Content).

:- meta_predicate clear_cell(+, +, 1).

clear_cell(X, Y, Spared) :-
    forall(( in_turn_at(X, Y, Entity), \+ call(Spared, entity(Entity)) ), destroy(Entity)),
    (   inner_cell(X, Y),
        content(X, Y, Content),
        Content \== ' ',
        \+ call(Spared, content(Content))
    ->  set_content(X, Y, ' ')
    ;   true
    ).
