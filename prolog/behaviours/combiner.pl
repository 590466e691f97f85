:- module(combiner, [combiner/2, combiner/6]).

/** <module> Several control rules, or several use rules, on one entity
*/

:- use_module(library(apply), [maplist/3]).
:- use_module('../program/compiler', [closure/4]).
:- use_module(mechanisms/callbacks, [call_back/2]).
:- use_module(mechanisms/memory, [recall/3, remember/2]).

% A control rule runs in every turn, so its members are looked up only once.
combiner(Rules, Id) :-
    (   recall(Id, combined, combined(Known, Closures)),
        Known == Rules
    ->  true
    ;   maplist(control_closure, Rules, Closures),
        remember(Id, combined(Rules, Closures))
    ),
    call_each(Closures, Id).

control_closure(Rule, Closure) :-
    closure(maze, Rule, 1, Closure).

call_each([], _).
call_each([Closure|Closures], Id) :-
    (   \+ call(Closure, Id)
    ->  true
    ;   true
    ),
    call_each(Closures, Id).

combiner([], _, _, _, _, _).
combiner([Rule|Rules], Id, User, X, Y, How) :-
    call_back(Rule, [Id, User, X, Y, How]),
    combiner(Rules, Id, User, X, Y, How).
