:- module(compiler,
          [ compile_clause/3,
            compile_goal/3,
            closure/4,
            defined_closure/2,
            available/2,
            bare/2,
            extend/3,
            run/2,
            run/3, run/4, run/5, run/6, run/7, run/8, run/9
          ]).

/** <module> The first wall: from a program's goals to goals that are safe to call

Each goal of a controller or a maze becomes one of two things:

  - a call to what allow_list.pl or the role's vocabulary/3 gives for it, or else
  - a call to the program's own predicate of that name, which may turn out not to exist.

So a forbidden goal loads, and is an error when it is reached. A goal that is not known until run
time, and any clause that is asserted, goes through here then.
*/

:- use_module(library(apply), [maplist/4]).
:- use_module(library(error), [instantiation_error/1, must_be/2, type_error/2]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(allow_list, [guarded/3, higher_order/3, plain/2]).
:- use_module(namespace, [own/2, own_goal/3]).
:- use_module(synonyms, [synonym/2]).

%!  vocabulary(+Role, +Goal, -Safe) is semidet.
%
%   The game's own predicates: the sensors of a controller, or the API of a maze.

:- multifile vocabulary/3.

%!  compile_clause(+Role, +Clause, -Safe) is det.

compile_clause(Role, (Head :- Body), Safe) =>
    Safe = Module:(Renamed :- SafeBody),
    compile_head(Role, Head, Module:Renamed),
    compile_goal(Role, Body, SafeBody).
compile_clause(Role, (Head, Guard => Body), Safe) =>
    compile_clause(Role, (Head :- Guard, !, Body), Module:(Renamed :- SafeBody)),
    Safe = Module:'?=>'(Renamed, SafeBody).
compile_clause(Role, (Head => Body), Safe) =>
    compile_clause(Role, (Head :- Body), Module:(Renamed :- SafeBody)),
    Safe = Module:(Renamed => SafeBody).
compile_clause(Role, Fact, Safe) =>
    compile_head(Role, Fact, Safe).

compile_head(Role, Qualified, Safe) :-
    bare(Qualified, Head),
    must_be(callable, Head),
    own_goal(Role, Head, Safe).

%!  compile_goal(+Role, ?Goal, -Safe) is det.
%
%   Safe has the same variables as Goal, and a cut in Goal cuts as far as it did.

compile_goal(Role, Goal, Safe) :-
    (   var(Goal)
    ->  Safe = compiler:run(Role, Goal)
    ;   control(Goal, Role, Compiled)
    ->  Safe = Compiled
    ;   \+ callable(Goal)
    ->  type_error(callable, Goal)
    ;   compound(Goal),
        compound_name_arity(Goal, Name, 0)
    ->  compile_goal(Role, Name, Safe)
    ;   \+ own(Role, Goal),
        provided(Role, Goal, Compiled)
    ->  Safe = Compiled
    ;   own_goal(Role, Goal, Safe)
    ).

control(!, _, !).
control((A, B),     Role, (SafeA, SafeB))     :- compile_both(Role, A, B, SafeA, SafeB).
control((A ; B),    Role, (SafeA ; SafeB))    :- compile_both(Role, A, B, SafeA, SafeB).
control((A | B),    Role, (SafeA ; SafeB))    :- compile_both(Role, A, B, SafeA, SafeB).
control((A -> B),   Role, (SafeA -> SafeB))   :- compile_both(Role, A, B, SafeA, SafeB).
control((A *-> B),  Role, (SafeA *-> SafeB))  :- compile_both(Role, A, B, SafeA, SafeB).
control(\+ A,       Role, \+ SafeA)           :- compile_goal(Role, A, SafeA).
control(Module:Goal, Role, Safe)              :- compile_qualified(Role, Module, Goal, Safe).

compile_both(Role, A, B, SafeA, SafeB) :-
    compile_goal(Role, A, SafeA),
    compile_goal(Role, B, SafeB).

% A module name opens no door. It only says that the goal is not the program's own.
compile_qualified(Role, Module, Goal, Safe) :-
    (   (   \+ callable(Goal)
        ;   Module == user
        ;   Module == 'pl-man', Role == maze
        ;   functor(Goal, Name, Arity, _),
            memberchk(Name/Arity, [(',')/2, (;)/2, (->)/2, (\+)/1, (:)/2])
        )
    ->  compile_goal(Role, Goal, Safe)
    ;   provided(Role, Goal, Compiled)
    ->  Safe = Compiled
    ;   Role == maze
    ->  compile_goal(Role, Goal, Safe)
    ;   functor(Goal, Name, Arity, _),
        Safe = throw(stop(forbidden(Name/Arity)))
    ).

provided(Role, Goal, Safe) :-
    (   vocabulary(Role, Goal, Safe)
    ->  true
    ;   plain(Goal, Module)
    ->  in_module(Module, Goal, Safe)
    ;   guarded(Goal, Role, Safe)
    ->  true
    ;   synonym(Goal, Meaning)
    ->  compile_qualified(Role, system, Meaning, Safe)
    ;   higher_order(Goal, Module, Kinds)
    ->  Goal =.. [Name|Arguments],
        maplist(compile_argument(Role), Kinds, Arguments, SafeArguments),
        Compiled =.. [Name|SafeArguments],
        in_module(Module, Compiled, Safe)
    ).

% Unqualified, SWI-Prolog compiles many built-ins inline.
in_module(system, Goal, Safe) => Safe = Goal.
in_module(Module, Goal, Safe) => Safe = Module:Goal.

compile_argument(_, ?, Argument, Safe) => Safe = Argument.
compile_argument(Role, 0, Goal, Safe)  => compile_goal(Role, Goal, Safe).
compile_argument(Role, N, Given, Safe) => closure(Role, Given, N, Safe).

%!  available(+Role, +Head) is semidet.
%
%   The program may call this predicate without defining it.

available(Role, Head) :-
    functor(Head, Name, Arity, _),
    functor(General, Name, Arity),
    (   control(General, Role, _)
    ->  true
    ;   catch(provided(Role, General, _), stop(banned(_, _)), true)
    ).

%!  closure(+Role, ?Given, +Extra:integer, -Safe) is det.
%
%   Safe, called with Extra more arguments, does what Given would.

closure(Role, Given, Extra, Safe) :-
    length(Arguments, Extra),
    (   extend(Given, Arguments, Goal),
        compile_goal(Role, Goal, Compiled),
        strip_module(system:Compiled, Module, Whole),
        Whole =.. [Name|All],
        append(Leading, Trailing, All),
        Trailing == Arguments,
        term_variables(Leading, Variables),
        \+ ( member(Argument, Arguments), member(Variable, Variables), Variable == Argument )
    ->  Partial =.. [Name|Leading],
        Safe = Module:Partial
    ;   Safe = compiler:run(Role, Given)
    ).

%!  defined_closure(+Safe, +Extra:integer) is semidet.

defined_closure(Module:Partial, Extra) :-
    functor(Partial, Name, Given),
    Arity is Given + Extra,
    current_predicate(Module:Name/Arity).

%!  extend(?Closure, +Arguments, -Goal) is semidet.
%
%   Fails unless the closure is callable.

extend(Closure, Arguments, Goal) :-
    callable(Closure),
    (   Closure = Module:Inner
    ->  Goal = Module:Extended,
        extend(Inner, Arguments, Extended)
    ;   atom(Closure)
    ->  Goal =.. [Closure|Arguments]
    ;   compound_name_arguments(Closure, Name, Given),
        append(Given, Arguments, All),
        Goal =.. [Name|All]
    ).

%!  bare(?Term, -Bare) is det.
%
%   Term without the module names in front of it.

bare(Term, Bare) :-
    (   nonvar(Term),
        Term = _:Inner
    ->  bare(Inner, Bare)
    ;   Bare = Term
    ).

%!  run(+Role, +Goal) is nondet.
%!  run(+Role, +Closure, ?Argument, ...) is nondet.
%
%   call/N for the goals of a program.

run(Role, Goal) :-
    (   bare(Goal, Bare),
        var(Bare)
    ->  instantiation_error(Goal)
    ;   compile_goal(Role, Goal, Safe),
        call(system:Safe)
    ).

run(Role, Closure, A)                   :- run_with(Role, Closure, [A]).
run(Role, Closure, A, B)                :- run_with(Role, Closure, [A, B]).
run(Role, Closure, A, B, C)             :- run_with(Role, Closure, [A, B, C]).
run(Role, Closure, A, B, C, D)          :- run_with(Role, Closure, [A, B, C, D]).
run(Role, Closure, A, B, C, D, E)       :- run_with(Role, Closure, [A, B, C, D, E]).
run(Role, Closure, A, B, C, D, E, F)    :- run_with(Role, Closure, [A, B, C, D, E, F]).
run(Role, Closure, A, B, C, D, E, F, G) :- run_with(Role, Closure, [A, B, C, D, E, F, G]).

run_with(Role, Closure, Arguments) :-
    (   extend(Closure, Arguments, Goal)
    ->  run(Role, Goal)
    ;   bare(Closure, Bare),
        must_be(callable, Bare)
    ).
