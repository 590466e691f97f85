:- module(original_sensors, []).

/** <module> A controller's sensors, answered by the original PLMan

These are all of the original that a controller can reach.
*/

:- use_module('../program/bans', [banned/2, permit/3]).

:- multifile compiler:vocabulary/3.
:- public see/3.

compiler:vocabulary(controller, Goal, Safe) :-
    sensor(Goal, Safe).

sensor(see(Mode, Direction, What), original_sensors:see(Mode, Direction, What)) :-
    permit_mode(Mode, Direction, What).
sensor(hear(Mode, Heard), original_sensors:ask(hear(Mode, Heard))).
sensor(havingObject, original_sensors:ask(havingObject)).
sensor(havingObject(What), original_sensors:ask(havingObject(What))).
sensor(contarApariencias(Direction, Looks, Count),
       ( original_sensors:see(list, Direction, Whats),
         apply:include(sensors:among(Looks), Whats, Matching),
         length(Matching, Count)
       )) :-
    permit(controller, list_sensor, contarApariencias(Direction, Looks, Count)).

see(Mode, Direction, What) :-
    permit_mode(Mode, Direction, What),
    (   banned(controller, list_sensor)
    ->  Mode = normal
    ;   true
    ),
    ask(see(Mode, Direction, What)).

permit_mode(Mode, Direction, What) :-
    (   Mode == list
    ->  permit(controller, list_sensor, see(Mode, Direction, What))
    ;   true
    ).

% The original gets a copy, so a goal that dif/2 has delayed cannot wake up inside it.
ask(Sensor) :-
    copy_term_nat(Sensor, Copy),
    call(user:Copy),
    Sensor = Copy.
