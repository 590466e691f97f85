:- module(properties,
          [ property/2,
            set_property/2,
            set_properties/2,
            solid/1,
            solidity/3,
            static_object/1,
            spoken_name/2,
            look/2,
            set_look/2,
            invert_colours/1,
            looks/2
          ]).

/** <module> What an entity is like

Properties are one-argument terms, such as name(key). If a name repeats, the first one counts.
*/

:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [selectchk/4]).
:- use_module(entities, [entity_id/2, exists/1, send_to_end/1]).
:- use_module(records).
:- use_module(tape, [json_value/2, record/1, recording/0]).

%!  property(+Entity, ?Property) is semidet.

property(Entity, Property) :-
    fields(Entity, entity{properties: Properties}),
    first_named(Properties, Property).

first_named(Properties, Property) :-
    functor(Property, Name, 1),
    functor(First, Name, 1),
    memberchk(First, Properties),
    copy_term(First, Property).

%!  set_property(+Entity, +Property) is det.
%
%   Adds it, or replaces the one of that name.

set_property(Entity, Property) :-
    fields(Entity, entity{properties: Before}),
    functor(Property, Name, 1),
    functor(Old, Name, 1),
    (   selectchk(Old, Before, Property, After)
    ->  set_properties(Entity, After)
    ;   set_properties(Entity, [Property|Before])
    ),
    (   memberchk(Name, [appearance, name, solid, static])
    ->  record_looks(Entity)
    ;   true
    ).

%!  set_properties(+Entity, +Properties) is det.

set_properties(Entity, Given) :-
    duplicate_term(Given, Properties),
    fields(Entity, entity{type: Type}),
    solidity(Type, Properties, Solid),
    update(Entity, entity{properties: Properties, solid: Solid}).

%!  solidity(+Type, +Properties, -Solid:boolean) is det.

solidity(Type, Properties, Solid) :-
    (   (   Type == solid
        ;   memberchk(solid(Declared), Properties),
            Declared == true
        )
    ->  Solid = true
    ;   Solid = false
    ).

%!  solid(+Entity) is semidet.

solid(Entity) :-
    fields(Entity, entity{solid: true}).

%!  static_object(+Entity) is semidet.

static_object(Entity) :-
    fields(Entity, entity{place: board, type: object}),
    property(Entity, static(true)).

%!  spoken_name(+Entity, -Name) is det.

spoken_name(Entity, Name) :-
    (   property(Entity, name(Given))
    ->  Name = Given
    ;   Name = noname
    ).

%!  look(+Entity, ?Appearance) is semidet.

look(Entity, Look) :-
    fields(Entity, entity{look: Look}).

%!  set_look(+Entity, +Appearance) is semidet.
%
%   Fails unless it is on the board.

set_look(Entity, Given) :-
    send_to_end(Entity),
    duplicate_term(Given, Look),
    update(Entity, entity{look: Look}),
    record_looks(Entity).

%!  invert_colours(+Entity) is semidet.

invert_colours(Entity) :-
    property(Entity, appearance(attribs(Style, Foreground, Background))),
    set_property(Entity, appearance(attribs(Style, Background, Foreground))).

record_looks(Entity) :-
    (   recording,
        exists(Entity)
    ->  entity_id(Entity, Id),
        looks(Entity, Looks),
        Event =.. [restyle, Id|Looks],
        duplicate_term(Event, Lasting),
        record(Lasting)
    ;   true
    ).

%!  looks(+Entity, -Looks:list) is det.
%
%   The LOOKS of docs/replays.md.

looks(Entity, [Look, Style, Foreground, Background, Name, @(Solid), @(Static)]) :-
    fields(Entity, entity{look: Appearance, solid: Solid, properties: Properties}),
    json_value(Appearance, Look),
    (   memberchk(appearance(attribs(S, F, B)), Properties)
    ->  maplist(json_value, [S, F, B], [Style, Foreground, Background])
    ;   [Style, Foreground, Background] = [normal, default, default]
    ),
    (   memberchk(name(Given), Properties)
    ->  json_value(Given, Name)
    ;   Name = @(none)
    ),
    (   memberchk(static(Declared), Properties),
        Declared == true
    ->  Static = true
    ;   Static = false
    ).
