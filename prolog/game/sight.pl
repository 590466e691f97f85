:- module(sight,
          [ start_sight/1,
            see/4,
            glance/3,
            glance_at/4,
            visible_looks/3,
            ray/3,
            first_entities/4,
            holding/2
          ]).

/** <module> What an entity sees, and what it knows of its own hand

A glance is see(normal, ...) and a ray is see(list, ...). They disagree about invisible, carried
and non-interactive entities, and real mazes depend on that.
*/

:- use_module(library(lists), [member/2]).
:- use_module(directions, [side/3, sight_offset/3]).
:- use_module(entities).
:- use_module(grid, [cell/3, row_exists/1, wall/1, wall_at/2, within_declared_size/2]).
:- use_module(properties, [look/2, property/2]).
:- use_module(records).

:- layout(sight, [transparent]).

%!  start_sight(+Transparent:list) is det.
%
%   Rays pass over entities with these appearances.

start_sight(Transparent) :-
    start(sight{transparent: Transparent}).

%!  see(+Observer, ?Mode, ?Direction, ?What) is nondet.

see(Observer, normal, Direction, What) :-
    glance(Observer, Direction, What).
see(Observer, list, Direction, Whats) :-
    ray(Observer, Direction, Whats).

%!  glance(+Observer, ?Direction, ?What) is nondet.

glance(Observer, Direction, What) :-
    location(Observer, X0, Y0),
    sight_offset(Direction, DX, DY),
    X is X0 + DX,
    Y is Y0 + DY,
    glance_at(Observer, X, Y, What).

%!  glance_at(+Observer, +X, +Y, ?What) is nondet.

glance_at(Observer, X, Y, What) :-
    (   cell(X, Y, Cell)
    ->  fields(Cell, cell{content: Content, occupants: Occupants}),
        (   Occupants \== [],
            visible_looks(Occupants, Observer, Looks),
            Looks \== []
        ->  member(What, Looks)
        ;   What = Content
        )
    ;   occupants(X, Y, Occupants),
        visible_looks(Occupants, Observer, Looks),
        member(What, Looks)
    ).

%!  visible_looks(+Occupants, +Observer, -Looks) is det.

visible_looks([], _, []).
visible_looks([Entity|Entities], Observer, Looks) :-
    fields(Entity, entity{type: Type, look: Look}),
    (   Type \== non_interactive,
        \+ same_term(Entity, Observer)
    ->  Looks = [Look|More]
    ;   Looks = More
    ),
    visible_looks(Entities, Observer, More).

%!  ray(+Observer, ?Direction, ?Whats:list) is nondet.
%
%   There is no solution for a ray that finds an empty place outside the grid, or that runs along a
%   row above or below it. Where Whats is given and a cell's usual item does not fit it, the cell's
%   other entities are tried.

ray(Observer, Direction, Whats) :-
    location(Observer, X, Y),
    side(Direction, DX, DY),
    (   DY =:= 0
    ->  row_exists(Y)
    ;   true
    ),
    ray_after(X, Y, DX, DY, Whats).

ray_after(X0, Y0, DX, DY, [What|Rest]) :-
    X is X0 + DX,
    Y is Y0 + DY,
    (   cell(X, Y, Cell)
    ->  fields(Cell, cell{content: Content, occupants: Occupants}),
        (   Occupants \== []
        ->  ray_item(Occupants, [Content], What, Rest, Goes)
        ;   What = Content,
            (   wall(Content)
            ->  Rest = [],
                Goes = no_further
            ;   Goes = on
            )
        )
    ;   occupants(X, Y, Occupants),
        ray_item(Occupants, [], What, Rest, Goes)
    ),
    (   Goes == on
    ->  ray_after(X, Y, DX, DY, Rest)
    ;   true
    ).

% Ground is [Content], or [] outside the grid.
ray_item(Occupants, Ground, What, Rest, Goes) :-
    with_held(Occupants, Entities),
    (   member(Entity, Entities),
        fields(Entity, entity{solid: true, look: What}),
        Rest = []
    ->  Goes = no_further
    ;   Ground = [What],
        wall(What),
        Rest = []
    ->  Goes = no_further
    ;   member(Entity, Entities),
        fields(Entity, entity{solid: false, look: What}),
        opaque(Entity)
    ->  Goes = on
    ;   Ground = [What],
        \+ wall(What),
        \+ ( member(Entity, Entities), opaque(Entity) ),
        Goes = on
    ).

opaque(Entity) :-
    look(Entity, Look),
    state(sight{transparent: Transparent}),
    \+ memberchk(Look, Transparent).

%!  first_entities(+X, +Y, +Direction, -Entities) is semidet.
%
%   Those on the first cell that has any, from X,Y on. A wall or the edge gives none.

first_entities(X, Y, Direction, Entities) :-
    side(Direction, DX, DY),
    !,
    first_entities(X, Y, DX, DY, Entities).

first_entities(X, Y, DX, DY, Entities) :-
    (   within_declared_size(X, Y)
    ->  entities_at(X, Y, Here),
        (   Here == [],
            \+ wall_at(X, Y)
        ->  NextX is X + DX,
            NextY is Y + DY,
            first_entities(NextX, NextY, DX, DY, Entities)
        ;   Entities = Here
        )
    ;   Entities = []
    ).

%!  holding(+Carrier, ?What) is semidet.
%
%   What is appearance(Look), name(Name) or the id of the carried object.

holding(Carrier, What) :-
    held(Carrier, Object),
    (   What = appearance(Look)
    ->  look(Object, Look)
    ;   What = name(Name)
    ->  property(Object, name(Name))
    ;   entity_id(Object, What)
    ).
