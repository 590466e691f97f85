:- module(outline,
          [ outline/2,
            entry/1,
            written/3,
            directive/1,
            declared_dynamic/1,
            helper/2,
            decides/2,
            general/2
          ]).

/** <module> The shape of the controller that was loaded last

Students spread a decision over sub-rules, and shorten their clauses with helpers:

    do(Action) :- state(State), step(State, Action).    % step/2 decides, in its second argument
    step(home, move(up)) :- s(up, '.').
    step(home, move(left)).
    s(Direction, What) :- see(normal, Direction, What). % a helper
*/

:- use_module(library(lists), [member/2]).
:- use_module('../program/bodies', [clause_parts/3, conjuncts/2, simple_goals/2]).
:- use_module('../program/namespace', [own/2]).

%!  entry(?Head) is semidet.
%
%   What the game calls: do(_), or the atom of the older dialect's rule.

%!  written(?Head, ?Body, ?Span:pair) is nondet.
%
%   The clauses of the text, in order.

%!  directive(?Goal) is nondet.
%!  declared_dynamic(?Head) is nondet.

%!  decides(?Head, ?Argument:integer) is nondet.
%
%   In the current dialect, this predicate is passed the action to choose.

:- dynamic entry/1, written/3, decides/2, directive/1, declared_dynamic/1, no_helper/1.

longest_helper(600).                    % characters

%!  outline(+Entry, +Items:list) is det.
%
%   Items are those of program_loader.pl.

outline(Entry, Items) :-
    retractall(entry(_)),
    retractall(written(_, _, _)),
    retractall(decides(_, _)),
    retractall(directive(_)),
    retractall(declared_dynamic(_)),
    retractall(no_helper(_)),
    assertz(entry(Entry)),
    forall(member(Item-Source, Items), add_item(Item, Source)),
    (   compound(Entry)
    ->  add_decider(Entry, 1)
    ;   true
    ).

add_item(clause(Head, Clause), Source) =>
    clause_parts(Clause, Source, Body-_),
    Source = source(_, Positions, _),
    arg(1, Positions, Start),
    arg(2, Positions, End),
    general(Head, General),
    (   \+ no_helper(General),
        \+ written(General, _, _),
        longest_helper(Longest),
        End - Start =< Longest
    ->  true
    ;   rule_out_helper(General)
    ),
    assertz(written(Head, Body, Start-End)).
add_item(dynamic(Head), _) =>
    assertz(declared_dynamic(Head)),
    rule_out_helper(Head).
add_item(goal(Goal), _) =>
    assertz(directive(Goal)).
add_item(initialization(Goal), _) =>
    assertz(directive(Goal)).
add_item(_, _) =>
    true.

rule_out_helper(General) :-
    (   no_helper(General)
    ->  true
    ;   assertz(no_helper(General))
    ).

%!  general(+Head, -General) is det.
%
%   The same predicate, with fresh arguments.

general(Head, General) :-
    functor(Head, Name, Arity, _),
    functor(General, Name, Arity).

%!  helper(+Goal, -Body) is semidet.
%
%   Goal calls a sub-rule of one short clause, whose head binds none of its variables.

helper(Goal, Body) :-
    \+ no_helper(Goal),
    \+ entry(Goal),
    general(Goal, Head),
    written(Head, Body, _),
    !,
    subsumes_term(Head, Goal),
    Head = Goal.

add_decider(Goal, Argument) :-
    general(Goal, Head),
    (   decides(Head, Argument)
    ->  true
    ;   assertz(decides(Head, Argument)),
        forall(( written(Head, Body, _),
                 arg(Argument, Head, Action),
                 var(Action),
                 passes_on(Body, Action, Delegate, Place)
               ),
               add_decider(Delegate, Place))
    ).

% Only the first to mention the action can choose it. Later goals test it.
passes_on(Body, Action, Delegate, Place) :-
    conjuncts(Body, Conjuncts),
    once(( member(First, Conjuncts),
           term_variables(First, Variables),
           member(Variable, Variables),
           Variable == Action
         )),
    simple_goals(First, Goals),
    member(Delegate, Goals),
    compound(Delegate),
    own(controller, Delegate),
    arg(Place, Delegate, Argument),
    Argument == Action.
