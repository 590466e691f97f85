:- module(behaviours,
          [ behaviour_fact/2,
            require_behaviour/1
          ]).

/** <module> The behaviour libraries that mazes can load

A behaviour is a module, named as mazes load it, whose exports mazes may call. They come from
shipped_behaviours.pl and staff_behaviours.pl.
*/

:- use_module(library(lists), [member/2]).

:- multifile compiler:vocabulary/3.

%!  behaviour(?Module) is nondet.
%!  behaviour_predicate(?Head, ?Module) is nondet.

:- dynamic behaviour/1, behaviour_predicate/2.
:- multifile behaviour/1, behaviour_predicate/2.

%!  behaviour_fact(+File, -Fact) is nondet.
%
%   The facts above for a file that has been loaded.

behaviour_fact(File, Fact) :-
    module_property(Module, file(File)),
    (   Fact = behaviour(Module)
    ;   module_property(Module, exports(Indicators)),
        member(Name/Arity, Indicators),
        functor(Head, Name, Arity),
        Fact = behaviour_predicate(Head, Module)
    ).

%!  require_behaviour(+Name) is det.

require_behaviour(Name) :-
    (   atom(Name),
        behaviour(Name)
    ->  true
    ;   throw(stop(wrong(unknown_behaviour, _{name: Name})))
    ).

compiler:vocabulary(maze, Goal, Module:Goal) :-
    behaviour_predicate(Goal, Module).
