:- module(bans,
          [ set_bans/1,
            banned/2,
            permit/3
          ]).

/** <module> Features that a course withholds from a controller

A banned goal that is written in the program stops it from loading. One that is built at run time
ends the game.
*/

:- use_module(library(lists), [member/2]).

%!  banned(?Role, ?Feature) is nondet.
%
%   Feature is `dynamic` or `list_sensor`.

:- dynamic banned/2.

%!  set_bans(+Features:list) is det.

set_bans(Features) :-
    retractall(banned(_, _)),
    forall(member(Feature, Features), assertz(banned(controller, Feature))).

%!  permit(+Role, +Feature, +Goal) is det.

permit(Role, Feature, Goal) :-
    (   banned(Role, Feature)
    ->  throw(stop(banned(Feature, Goal)))
    ;   true
    ).
