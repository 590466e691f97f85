:- module(missile, [missile/1, missile/4, missile/5, missile/6]).

/** <module> Flies straight, and explodes on what it hits
*/

:- use_module(library(lists), [member/2]).
:- use_module('../game/directions', [sight_offset/3]).
:- use_module('../game/entities', [location/3, occupants/3, relocate/3]).
:- use_module('../game/records').
:- use_module('../maze/creation', [position/4]).
:- use_module(mechanisms/behaviour_setup, [at_least/2, configure/2, option_value/3]).
:- use_module(mechanisms/blast, [explode/3]).
:- use_module(mechanisms/looking, [ahead/6, embedded/1]).
:- use_module(mechanisms/memory, [recall/4, remember/2]).
:- use_module(mechanisms/things, [spawn_hazard/7]).

missile(create, X, Y, Direction, Options) :-
    missile(create, _, X, Y, Direction, Options).

missile(create, Id, GivenX, GivenY, Direction, Options) :-
    position(GivenX, GivenY, X, Y),
    spawn_hazard(*, attribs(bold, red, default),
                 [name(misil), description(missile), solid(false), static(true)],
                 X, Y, missile, Id),
    missile(init, Id, Direction, Options).

missile(init, Id, Direction, Options) :-
    configure(missile,
              ( ground(Direction),
                Direction \== here,
                sight_offset(Direction, _, _),
                option_value(power(Radius), Options, 1),
                option_value(speed(Speed), Options, 1),
                at_least(1, Radius),
                at_least(1, Speed),
                remember(Id, warhead(Direction, Speed, Radius))
              )).

missile(Id) :-
    recall(Id, warhead, warhead(Direction, Speed, Radius), Missile),
    fly(Speed, Missile, Direction, Radius).

fly(Cells, Missile, Direction, Radius) :-
    location(Missile, X, Y),
    (   hits(Missile, X, Y)
    ->  explode(Missile, Radius, ['.'])
    ;   Cells > 0
    ->  ahead(X, Y, Direction, 1, NextX, NextY),
        relocate(Missile, NextX, NextY),
        Fewer is Cells - 1,
        fly(Fewer, Missile, Direction, Radius)
    ;   true
    ).

hits(Missile, _, _) :-
    embedded(Missile).
hits(Missile, X, Y) :-
    occupants(X, Y, Occupants),
    member(Other, Occupants),
    \+ same_term(Other, Missile),
    \+ fields(Other, entity{type: object}).
