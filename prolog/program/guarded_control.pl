:- module(guarded_control,
          [ control_goal/3
          ]).

/** <module> Calling, throwing and catching, within the first wall
*/

:- use_module(library(error), [must_be/2]).
:- use_module(compiler, [compile_goal/3, extend/3, run/2]).
:- use_module(faults, [catchable/3]).

:- public check_type/2, lambda/4, phrase/4, raise/1, recover/3, apply/3.

%!  control_goal(+Goal, +Role, -Safe) is semidet.

control_goal(not(Goal), Role, \+ Safe) :-
    compile_goal(Role, Goal, Safe).
control_goal(_^Goal, Role, call(Safe)) :-
    compile_goal(Role, Goal, Safe).
control_goal(catch(Goal, Pattern, Recovery), Role,
             guarded_control:recover(Safe, Role-Pattern, Then)) :-
    compile_goal(Role, Goal, Safe),
    compile_goal(Role, Recovery, Then).
control_goal(throw(Ball), _, guarded_control:raise(Ball)).
control_goal(must_be(Type, Value), _, guarded_control:check_type(Type, Value)).
control_goal(apply(Closure, Arguments), Role, guarded_control:apply(Role, Closure, Arguments)).
control_goal(phrase(Body, List), Role, guarded_control:phrase(Role, Body, List, [])).
control_goal(phrase(Body, List, Rest), Role, guarded_control:phrase(Role, Body, List, Rest)).
control_goal(Goal, Role, Safe) :-
    compound(Goal),
    compound_name_arguments(Goal, Name, Arguments),
    variadic(Name, Arguments, Role, Safe).

variadic(call, [Closure|Arguments], Role, Safe) :-
    (   extend(Closure, Arguments, Goal)
    ->  compile_goal(Role, Goal, Compiled),
        Safe = call(Compiled)
    ;   Safe = guarded_control:apply(Role, Closure, Arguments)
    ).
variadic(>>, [Parameters, Body|Arguments], Role,
         guarded_control:lambda(Role, Parameters, Body, Arguments)).

apply(Role, Closure, Arguments) :-
    must_be(list, Arguments),
    (   extend(Closure, Arguments, Goal)
    ->  run(Role, Goal)
    ;   run(Role, Closure)              % raises the fitting error
    ).

% As in library(yall): variables are fresh for each call, except Free in Free/Parameters.
lambda(Role, Head, Body, Arguments) :-
    must_be(nonvar, Head),
    (   Head = Free/Parameters
    ->  true
    ;   Parameters = Head
    ),
    must_be(list, Parameters),
    copy_term_nat(Free-Parameters-Body, Free-Copies-Copy),
    bind(Copies, Arguments, Remaining),
    apply(Role, Copy, Remaining).

bind([Parameter|Parameters], [Argument|Arguments], Remaining) =>
    Parameter = Argument,
    bind(Parameters, Arguments, Remaining).
bind(_, Arguments, Remaining) =>
    Remaining = Arguments.

phrase(Role, Body, List, Rest) :-
    must_be(nonvar, Body),
    dcg_translate_rule((body --> Body), (body(From, To) :- Goal)),
    run(Role, (From = List, To = Rest, Goal)).

% What a program throws is wrapped, so that it cannot pass for one of the engine's verdicts.
raise(Ball) :-
    must_be(nonvar, Ball),
    throw(thrown(Ball)).

recover(Goal, Role-Pattern, Recovery) :-
    catch(system:Goal, Ball,
          (   catchable(Role, Ball, Caught),
              Caught = Pattern
          ->  call(system:Recovery)
          ;   throw(Ball)
          )).

% Some other types evaluate their bounds, or look at streams.
check_type(Type, Value) :-
    must_be(oneof([ atom, atomic, boolean, callable, compound, float, ground, integer, list,
                    nonneg, nonvar, number, positive_integer, string, var
                  ]), Type),
    must_be(Type, Value).
