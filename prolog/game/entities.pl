:- module(entities,
          [ start_entities/0,
            next_id/1,
            fresh_id/1,
            register/1,
            entity/2,
            entity_id/2,
            on_board/1,
            carried/1,
            exists/1,
            held/2,
            location/3,
            board_entities/1,
            active_entities/1,
            carried_objects/1,
            occupants/3,
            entities_at/3,
            in_turn_at/3,
            with_held/2,
            put_on_board/3,
            take_off_board/1,
            relocate/3,
            send_to_end/1,
            set_active/2,
            put_in_hand/2,
            take_from_hand/1,
            replace_rows/1
          ]).

/** <module> Entities: where they are, and in what order

An entity is a record that the table of ids, its cell and the lists below all share.

  | `rank`       | Its place in the entity order. Going to the end is taking the next number |
  | `place`      | `board`, `carried` or `nowhere` (destroyed, or a mere set of properties)   |
  | `x`, `y`     | Meaningful on the board only                                              |
  | `rule`       | A closure that is called with the id in each turn while `active` is true   |
  | `solid`      | Derived from the type and the properties, because each step needs it       |
  | `held`       | The entity in its hand, or `none`                                          |
  | `carrier`    | The id of whoever holds it. An id, so that records never form a cycle      |
  | `memories`   | The state of its behaviours                                                |
*/

:- use_module(library(apply), [include/3, maplist/2]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(grid, [cell/3, set_rows/1]).
:- use_module(lasting, [with_last/3, without/3]).
:- use_module(records).
:- use_module(tape, [record/1]).

:- layout(entity, [rank, id, place, x, y, type, look, solid, held, active, rule, memories,
                   carrier, properties]).

% `board` and `active` are in no order. `outside` (those off the grid) and `carried` are in order.
:- layout(crowd, [by_id, last_rank, active, carried, board, outside, next_id]).

%!  start_entities is det.

start_entities :-
    functor(ById, by_id, 32),
    start(crowd{by_id: ById, last_rank: 0, next_id: 0,
                board: [], active: [], carried: [], outside: []}).

%!  next_id(-Id) is det.
%!  fresh_id(-Id) is det.
%
%   fresh_id/1 also uses the id up.

next_id(Id) :-
    state(crowd{next_id: Id}).

fresh_id(Id) :-
    next_id(Id),
    Next is Id + 1,
    update(crowd{next_id: Next}).

%!  register(+Entity) is det.
%
%   Makes a new record known by its id.

register(Entity) :-
    fields(Entity, entity{id: Id}),
    Slot is Id + 1,
    state(crowd{by_id: ById}),
    (   nb_linkarg(Slot, ById, Entity)
    ->  true
    ;   functor(ById, Name, Size),
        LargerSize is 2 * Slot,
        functor(Larger, Name, LargerSize),
        forall(( between(1, Size, Old), arg(Old, ById, Known), nonvar(Known) ),
               nb_linkarg(Old, Larger, Known)),
        update(crowd{by_id: Larger}),
        nb_linkarg(Slot, Larger, Entity)
    ).

%!  entity(+Id, -Entity) is semidet.
%
%   Destroyed entities are found too, since their properties stay readable.

entity(Id, Entity) :-
    integer(Id),
    Id >= 0,
    Slot is Id + 1,
    state(crowd{by_id: ById}),
    arg(Slot, ById, Found),
    nonvar(Found),
    Entity = Found.

%!  entity_id(+Entity, -Id) is det.

entity_id(Entity, Id) :-
    fields(Entity, entity{id: Id}).

%!  on_board(+Entity) is semidet.
%!  carried(+Entity) is semidet.
%!  exists(+Entity) is semidet.

on_board(Entity) :-
    fields(Entity, entity{place: board}).

carried(Entity) :-
    fields(Entity, entity{place: carried}).

exists(Entity) :-
    fields(Entity, entity{place: Place}),
    Place \== nowhere.

%!  held(+Carrier, -Object) is semidet.

held(Carrier, Object) :-
    fields(Carrier, entity{held: Object}),
    Object \== none.

%!  location(+Entity, -X, -Y) is semidet.
%
%   A carried object is where its carrier is.

location(Entity, X, Y) :-
    fields(Entity, entity{place: Place, x: OwnX, y: OwnY}),
    (   Place == board
    ->  X = OwnX,
        Y = OwnY
    ;   Place == carried,
        fields(Entity, entity{carrier: CarrierId}),
        entity(CarrierId, Carrier),
        location(Carrier, X, Y)
    ).

%!  board_entities(-Entities) is det.
%!  active_entities(-Entities) is det.
%!  carried_objects(-Entities) is det.
%
%   Each in entity order. The active entities are those on the board.

board_entities(Entities) :-
    state(crowd{board: Board}),
    in_order(Board, Entities).

active_entities(Entities) :-
    state(crowd{active: Active}),
    in_order(Active, Entities).

carried_objects(Entities) :-
    state(crowd{carried: Entities}).

in_order(Entities, Ordered) :-
    sort(1, @<, Entities, Ordered).

%!  occupants(+X, +Y, -Entities) is det.
%
%   Those on the board at that place, in entity order.

occupants(X, Y, Entities) :-
    (   cell(X, Y, Cell)
    ->  fields(Cell, cell{occupants: Entities})
    ;   state(crowd{outside: Outside}),
        include(stands_at(X, Y), Outside, Entities)
    ).

stands_at(X, Y, Entity) :-
    fields(Entity, entity{x: X, y: Y}).

%!  entities_at(+X, +Y, -Entities) is det.
%
%   The occupants, and then what they carry.

entities_at(X, Y, Entities) :-
    occupants(X, Y, Occupants),
    with_held(Occupants, Entities).

%!  in_turn_at(+X, +Y, -Entity) is nondet.
%
%   Each occupant, and then each object that is still carried there once those are dealt with.

in_turn_at(X, Y, Entity) :-
    occupants(X, Y, Occupants),
    member(Entity, Occupants).
in_turn_at(X, Y, Entity) :-
    entities_at(X, Y, Entities),
    member(Entity, Entities),
    carried(Entity).

%!  with_held(+Occupants, -Entities) is det.

with_held(Occupants, Entities) :-
    held_by(Occupants, Held),
    (   Held == []
    ->  Entities = Occupants
    ;   in_order(Held, Ordered),
        append(Occupants, Ordered, Entities)
    ).

held_by([], []).
held_by([Carrier|Carriers], Objects) :-
    fields(Carrier, entity{held: Object}),
    (   Object == none
    ->  held_by(Carriers, Objects)
    ;   Objects = [Object|More],
        held_by(Carriers, More)
    ).

%!  put_on_board(+Entity, +X, +Y) is det.

put_on_board(Entity, X, Y) :-
    state(crowd{board: Board, active: Active}),
    update(crowd{board: [Entity|Board]}),
    (   fields(Entity, entity{active: true})
    ->  update(crowd{active: [Entity|Active]})
    ;   true
    ),
    update(Entity, entity{place: board}),
    arrive(Entity, X, Y).

%!  take_off_board(+Entity) is det.

take_off_board(Entity) :-
    depart(Entity),
    state(crowd{board: Board0, active: Active0}),
    without(Board0, Entity, Board),
    without(Active0, Entity, Active),
    update(crowd{board: Board, active: Active}),
    update(Entity, entity{place: nowhere}).

%!  relocate(+Entity, +X, +Y) is semidet.
%
%   Puts it there, whatever is in the way, and last in the order. Fails unless it is on the board.

relocate(Entity, X, Y) :-
    fields(Entity, entity{place: board, id: Id}),
    depart(Entity),
    arrive(Entity, X, Y),
    record(move(Id, X, Y)).

%!  send_to_end(+Entity) is semidet.

send_to_end(Entity) :-
    fields(Entity, entity{x: X, y: Y}),
    relocate(Entity, X, Y).

arrive(Entity, X, Y) :-
    next_rank(Rank),
    update(Entity, entity{rank: Rank, x: X, y: Y}),
    join_cell(Entity, X, Y).

next_rank(Rank) :-
    state(crowd{last_rank: Last}),
    Rank is Last + 1,
    update(crowd{last_rank: Rank}).

join_cell(Entity, X, Y) :-
    (   cell(X, Y, Cell)
    ->  fields(Cell, cell{occupants: Before}),
        with_last(Before, Entity, Occupants),
        update(Cell, cell{occupants: Occupants})
    ;   state(crowd{outside: Before}),
        with_last(Before, Entity, Outside),
        update(crowd{outside: Outside})
    ).

depart(Entity) :-
    fields(Entity, entity{x: X, y: Y}),
    (   cell(X, Y, Cell)
    ->  fields(Cell, cell{occupants: Before}),
        (   Before = [_]
        ->  Occupants = []
        ;   without(Before, Entity, Occupants)
        ),
        update(Cell, cell{occupants: Occupants})
    ;   state(crowd{outside: Before}),
        without(Before, Entity, Outside),
        update(crowd{outside: Outside})
    ).

%!  set_active(+Entity, +Active:boolean) is semidet.
%
%   Fails unless it is on the board.

set_active(Entity, Active) :-
    send_to_end(Entity),
    update(Entity, entity{active: Active}),
    state(crowd{active: Before}),
    without(Before, Entity, Others),
    (   Active == true
    ->  update(crowd{active: [Entity|Others]})
    ;   update(crowd{active: Others})
    ).

%!  put_in_hand(+Object, +Carrier) is det.

put_in_hand(Object, Carrier) :-
    next_rank(Rank),
    entity_id(Carrier, CarrierId),
    update(Object, entity{rank: Rank, place: carried, carrier: CarrierId}),
    update(Carrier, entity{held: Object}),
    carried_objects(Before),
    with_last(Before, Object, Carried),
    update(crowd{carried: Carried}).

%!  take_from_hand(+Object) is det.

take_from_hand(Object) :-
    fields(Object, entity{carrier: CarrierId}),
    entity(CarrierId, Carrier),
    update(Carrier, entity{held: none}),
    update(Object, entity{place: nowhere}),
    carried_objects(Before),
    without(Before, Object, Carried),
    update(crowd{carried: Carried}).

%!  replace_rows(+Rows:list(list)) is det.
%
%   Replaces the grid under the entities.

replace_rows(Rows) :-
    set_rows(Rows),
    update(crowd{outside: []}),
    board_entities(Entities),
    maplist(rejoin_cell, Entities).

rejoin_cell(Entity) :-
    fields(Entity, entity{x: X, y: Y}),
    join_cell(Entity, X, Y).
