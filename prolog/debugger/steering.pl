:- module(steering,
          [ steer/4
          ]).

/** <module> A game played from a list of actions
*/

:- use_module('../session', [reset/4, step/2]).
:- use_module(views, [current_view/2, view_dict/2]).

%!  steer(+Seed, +MaxMoves, +ActionTexts:list, -Result:dict) is det.

steer(Seed, MaxMoves, Actions, Result) :-
    reset(Seed, MaxMoves, @(true), Start),
    steps(Actions, Start, End),
    current_view(true, View),
    view_dict(View, Observation),
    put_dict(observation, End, Observation, Result).

steps([Action|Actions], Before, End), get_dict(outcome, Before, @(none)) =>
    step(Action, After),
    steps(Actions, After, End).
steps(_, Before, End) =>
    End = Before.
