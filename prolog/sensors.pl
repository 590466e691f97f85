:- module(sensors,
          [ sensor/2
          ]).

/** <module> A controller's sensors

A controller calls them dozens of times in a turn, so each call is compiled to the cheapest form
that its arguments allow.
*/

:- use_module(library(apply), [include/3]).
:- use_module(game/directions, [sight_offset/3]).
:- use_module(game/lifecycle, [player/1]).
:- use_module(game/records).
:- use_module(game/sight, [glance_at/4, holding/2, ray/3]).
:- use_module(game/sounds, [hear/3]).
:- use_module(program/bans, [banned/2, permit/3]).

:- public see_at/3, see_near/2, see/3, hear/2, having/1, count_looks/3, among/2.

%!  sensor(+Goal, -Safe) is semidet.

sensor(see(Mode, Direction, What), sensors:Safe) :-
    (   Mode == normal,
        ground(Direction),
        sight_offset(Direction, DX, DY)
    ->  Safe = see_at(DX, DY, What)
    ;   Mode == normal
    ->  Safe = see_near(Direction, What)
    ;   Mode == list
    ->  permit(controller, list_sensor, see(Mode, Direction, What)),
        Safe = see(Mode, Direction, What)
    ;   Safe = see(Mode, Direction, What)
    ).
sensor(hear(Mode, Heard), sensors:hear(Mode, Heard)).
sensor(havingObject, sensors:having(_)).
sensor(havingObject(What), sensors:having(What)).
sensor(contarApariencias(Direction, Looks, N), sensors:count_looks(Direction, Looks, N)) :-
    permit(controller, list_sensor, contarApariencias(Direction, Looks, N)).

see_at(DX, DY, What) :-
    nb_getval(plman_player, Player),
    fields(Player, entity{x: X0, y: Y0}),
    X is X0 + DX,
    Y is Y0 + DY,
    glance_at(Player, X, Y, What).

see_near(Direction, What) :-
    nb_getval(plman_player, Player),
    fields(Player, entity{x: X0, y: Y0}),
    sight_offset(Direction, DX, DY),
    X is X0 + DX,
    Y is Y0 + DY,
    glance_at(Player, X, Y, What).

see(Mode, Direction, What) :-
    (   Mode == list
    ->  permit(controller, list_sensor, see(Mode, Direction, What)),
        see_far(Direction, What)
    ;   Mode = normal,
        see_near(Direction, What)
    ;   \+ banned(controller, list_sensor),
        Mode = list,
        see_far(Direction, What)
    ).

see_far(Direction, Whats) :-
    player(Player),
    ray(Player, Direction, Whats).

hear(Mode, Heard) :-
    player(Player),
    hear(Player, Mode, Heard).

having(What) :-
    nb_getval(plman_player, Player),
    fields(Player, entity{held: Held}),
    Held \== none,
    holding(Player, What).

% contarApariencias/3, a sensor that one fork of PLMan added.
count_looks(Direction, Looks, Count) :-
    see_far(Direction, Whats),
    include(among(Looks), Whats, Matching),
    length(Matching, Count).

among(Looks, Look) :-
    memberchk(Look, Looks).
