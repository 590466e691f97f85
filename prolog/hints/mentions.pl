:- module(mentions,
          [ forget_mentions/0,
            mentioned/3
          ]).

/** <module> Where a controller names its predicates

Any term may become a goal, so every subterm counts. Few controllers raise a doubt that needs this,
so it is worked out when it is first asked.
*/

:- use_module(library(lists), [append/3, member/2]).
:- use_module('../program/bodies', [conjuncts/2]).
:- use_module(outline, [directive/1, entry/1, written/3]).

:- dynamic gathered/0, mention/3.

%!  forget_mentions is det.

forget_mentions :-
    retractall(gathered),
    retractall(mention(_, _, _)).

%!  mentioned(?Name, ?Arity, ?How) is nondet.
%
%     | `last`     | The last goal of a clause of the main rule, which leaves the action to it |
%     | `asserted` | Given to assert/1 or the like. Name is `_` where it is only known in play |
%     | `other`    | Anywhere else in a body, a directive, or the arguments of a head          |

mentioned(Name, Arity, How) :-
    (   gathered
    ->  true
    ;   assertz(gathered),
        forall(written(Head, Body, _), gather_clause(Head, Body)),
        forall(directive(Goal), gather(other, Goal))
    ),
    mention(Name, Arity, How).

gather_clause(Head, Body) :-
    gather_arguments(Head),
    conjuncts(Body, Goals),
    once(append(Earlier, [Last], Goals)),
    (   \+ \+ entry(Head),
        left_open(Head, Earlier)
    ->  forall(member(Goal, Earlier), gather(other, Goal)),
        gather(last, Last)
    ;   gather(other, Body)
    ).

left_open(do(Action), Earlier) =>
    var(Action),
    term_variables(Earlier, Variables),
    \+ ( member(Variable, Variables), Variable == Action ).
left_open(_, _) =>
    true.

gather(How, Term) :-
    (   callable(Term)
    ->  functor(Term, Name, Arity, _),
        add(Name, Arity, How),
        (   memberchk(Name, [assert, asserta, assertz, retractall, dynamic])
        ->  gather_asserted(Term)
        ;   true
        ),
        gather_arguments(Term)
    ;   true
    ).

gather_arguments(Term) :-
    forall(( compound(Term), arg(_, Term, Argument) ), gather(other, Argument)).

gather_asserted(Goal) :-
    (   compound(Goal),
        compound_name_arguments(Goal, Name, [Fact]),
        Name \== (dynamic),
        callable(Fact),
        \+ memberchk(Fact, [(_ :- _), _:_])
    ->  functor(Fact, FactName, Arity, _),
        add(FactName, Arity, asserted)
    ;   add('_', 0, asserted)
    ).

add(Name, Arity, How) :-
    (   mention(Name, Arity, How)
    ->  true
    ;   assertz(mention(Name, Arity, How))
    ).
