:- module(guarded_solutions,
          [ solutions_goal/3
          ]).

/** <module> Collecting, aggregating and sieving a goal's solutions, within the first wall
*/

:- use_module(library(aggregate), []).
:- use_module(library(error), [domain_error/2, must_be/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(library(solution_sequences), []).
:- use_module(compiler, [compile_goal/3]).
:- use_module(guarded_arithmetic, [settle/3]).

:- public collect/5, aggregate/4, aggregate_all/4, aggregate_distinct/5, counted/3.

%!  solutions_goal(+Goal, +Role, -Safe) is semidet.

solutions_goal(Goal, Role, guarded_solutions:Safe) :-
    solutions(Goal, Role, Safe).

solutions(bagof(Template, Goal, Bag), Role, collect(bagof, Role, Template, Goal, Bag)).
solutions(setof(Template, Goal, Set), Role, collect(setof, Role, Template, Goal, Set)).
solutions(aggregate(Template, Goal, Result), Role, aggregate(Role, Template, Goal, Result)).
solutions(aggregate_all(Template, Goal, Result), Role,
          aggregate_all(Role, Template, Safe, Result)) :-
    compile_goal(Role, Goal, Safe).
solutions(aggregate_all(Template, Witness, Goal, Result), Role,
          aggregate_distinct(Role, Template, Witness, Safe, Result)) :-
    compile_goal(Role, Goal, Safe).
solutions(limit(Count, Goal), Role, counted(limit, Count, Safe)) :-
    compile_goal(Role, Goal, Safe).
solutions(offset(Count, Goal), Role, counted(offset, Count, Safe)) :-
    compile_goal(Role, Goal, Safe).

counted(Sieve, Count, Goal) :-
    must_be(integer, Count),
    call(solution_sequences:Sieve, Count, system:Goal).

collect(Collector, Role, Template, Goal, Result) :-
    quantified(Goal, Role, Safe),
    call(system:Collector, Template, Safe, Result).

quantified(Variables^Goal, Role, Safe) =>
    Safe = Variables^Inner,
    quantified(Goal, Role, Inner).
quantified(Goal, Role, Safe) =>
    compile_goal(Role, Goal, Safe).

aggregate(Role, Template, Goal, Result) :-
    collect(bagof, Role, Template, Goal, Instances),
    aggregate_instances(Role, Template, Instances, Result).

aggregate_distinct(Role, Template, Witness, Goal, Result) :-
    findall(Witness-Template, system:Goal, Pairs),
    sort(Pairs, Distinct),
    pairs_values(Distinct, Instances),
    aggregate_instances(Role, Template, Instances, Result).

aggregate_instances(Role, Template, Instances, Result) :-
    must_be(callable, Template),
    functor(Template, Name, Arity),
    functor(Each, Name, Arity),
    aggregate_all(Role, Each, lists:member(Each, Instances), Result).

aggregate_all(Role, Template, Goal, Result) :-
    must_be(nonvar, Template),
    aggregation(Template, Role, Settled, Settle),
    aggregate:aggregate_all(Settled, (system:Goal, guarded_solutions:Settle), Result).

aggregation(Template, Role, Settled, Settle) :-
    (   Template =.. [Name, Expression|Witness],
        length(Witness, Extra),
        memberchk(Name/Extra, [sum/0, max/0, min/0, max/1, min/1])
    ->  Settled =.. [Name, Value|Witness],
        Settle = settle(Role, Expression, Value)
    ;   memberchk(Template, [count, count(_), bag(_), set(_)])
    ->  Settled = Template,
        Settle = true
    ;   domain_error(aggregation, Template)
    ).
