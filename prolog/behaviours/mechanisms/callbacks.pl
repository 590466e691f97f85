:- module(callbacks,
          [ call_back/1,
            call_back/2,
            call_back_each/1,
            callback_succeeds/1,
            raised_by_callback/1
          ]).

/** <module> Calling the goals that a maze hands to a behaviour

Each call works on a fresh copy, and call_back/1,2 ignore a goal that fails.
*/

:- use_module(library(lists), [member/2]).
:- use_module('../../program/compiler', [closure/4, run/2]).

%!  call_back(+Goal) is det.
%!  call_back(+Closure, +Arguments:list) is det.

call_back(Goal) :-
    ignore(callback_succeeds(Goal)).

call_back(Given, Arguments) :-
    length(Arguments, Extra),
    closure(maze, Given, Extra, Closure),
    ignore(\+ in_maze(apply(Closure, Arguments))).

%!  call_back_each(+Goals:list) is det.

call_back_each(Goals) :-
    forall(member(Goal, Goals), call_back(Goal)).

%!  callback_succeeds(+Goal) is semidet.

callback_succeeds(Goal) :-
    \+ \+ in_maze(run(maze, Goal)).

%!  raised_by_callback(+Ball) is semidet.
%
%   Ball came out of the maze's own code, and only passed through the behaviour.

raised_by_callback(Ball) :-
    nb_current(plman_callback_ball, Raised),
    Raised =@= Ball,
    nb_delete(plman_callback_ball).

in_maze(Goal) :-
    catch(Goal, Ball, ( nb_setval(plman_callback_ball, Ball), throw(Ball) )).
