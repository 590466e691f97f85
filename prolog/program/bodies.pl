:- module(bodies,
          [ goal_arguments/2,
            clause_parts/3,
            conjuncts/2,
            simple_goals/2,
            placed_goals/3,
            unbracketed/2
          ]).

/** <module> The goals that a clause is made of, as it was written

Positions are those of read_term/3, or `none` where they are not known. A placed goal is
Goal-Positions.
*/

:- use_module(library(apply), [foldl/6, maplist/3]).
:- use_module(library(pairs), [pairs_keys/2]).

%!  goal_arguments(+Goal, -Kinds) is semidet.
%
%   Goal calls those of its arguments whose kind is `goal`.

goal_arguments(Goal, Kinds) :-
    compound(Goal),
    compound_name_arity(Goal, Name, Arity),
    kinds(Name, Arity, Kinds),
    !.

kinds(',',           2, [goal, goal]).
kinds(;,             2, [goal, goal]).
kinds(->,            2, [goal, goal]).
kinds(*->,           2, [goal, goal]).
kinds(\+,            1, [goal]).
kinds(not,           1, [goal]).
kinds(once,          1, [goal]).
kinds(ignore,        1, [goal]).
kinds(forall,        2, [goal, goal]).
kinds(findall,       3, [term, goal, term]).
kinds(aggregate_all, 3, [term, goal, term]).
kinds(catch,         3, [goal, term, goal]).

%!  clause_parts(+Clause, +Source, -Body:pair) is det.
%
%   The placed body of a clause that program_loader.pl made from Source.

clause_parts(Clause, source(Term, Bracketed, _), Body-Positions) :-
    (   ( Clause = (_ :- Body) ; Clause = (_ => Body) )
    ->  (   ( Term = (_ :- _) ; Term = (_ => _) ),
            unbracketed(Bracketed, term_position(_, _, _, _, [_, BodyPositions]))
        ->  Positions = BodyPositions
        ;   Positions = none
        )
    ;   Body = true,
        Positions = none
    ).

%!  unbracketed(+Positions, -Inner) is det.

unbracketed(parentheses_term_position(_, _, Positions), Inner) => unbracketed(Positions, Inner).
unbracketed(Positions, Inner)                                  => Inner = Positions.

%!  conjuncts(?Body, -Goals:list) is det.

conjuncts(Body, Goals) :-
    conjuncts(Body, Goals, []).

conjuncts((A, B), Goals, Rest) => conjuncts(A, Goals, Middle), conjuncts(B, Middle, Rest).
conjuncts(Goal, Goals, Rest)   => Goals = [Goal|Rest].

%!  simple_goals(?Body, -Goals:list) is det.
%!  placed_goals(?Body, +Positions, -Placed:list) is det.
%
%   The goals of Body that have no goals inside them. Variables are left out.

simple_goals(Body, Goals) :-
    placed_goals(Body, none, Placed),
    pairs_keys(Placed, Goals).

placed_goals(Body, Positions, Placed) :-
    argument_goals(goal, Body, Positions, Placed, []).

argument_goals(Kind, Goal, Bracketed, Placed, Rest) :-
    (   ( Kind == term ; \+ callable(Goal) )
    ->  Placed = Rest
    ;   goal_arguments(Goal, Kinds)
    ->  compound_name_arguments(Goal, _, Arguments),
        (   unbracketed(Bracketed, term_position(_, _, _, _, Positions))
        ->  true
        ;   maplist(nowhere, Kinds, Positions)
        ),
        foldl(argument_goals, Kinds, Arguments, Positions, Placed, Rest)
    ;   Placed = [Goal-Bracketed|Rest]
    ).

nowhere(_, none).
