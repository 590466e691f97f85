:- module(guarded_arithmetic,
          [ arithmetic_goal/3,
            evaluate/3,
            settle/3
          ]).

/** <module> Arithmetic without the clock, and with the program's own random numbers

An expression can be built at run time, so it is looked through before it is evaluated, unless it
is made of pure functions and its variables turn out to be numbers.
*/

:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(heaps), []).
:- use_module(library(lists), [max_list/2, min_list/2, nth0/4, sum_list/2]).
:- use_module('../game/chance').

:- public
    compare_settled/4, fold/4, random_range/4, random_between/4, random_select/4,
    maybe/2, set_seed/2, sized/1.

%!  arithmetic_goal(+Goal, +Role, -Safe) is semidet.

arithmetic_goal(Value is Expression, Role, Safe) :-
    unless_numbers(Expression, Value is Expression,
                   guarded_arithmetic:evaluate(Role, Expression, Value), Safe).
arithmetic_goal(A =:= B, Role, Safe) :- comparison(=:=, A, B, Role, Safe).
arithmetic_goal(A =\= B, Role, Safe) :- comparison(=\=, A, B, Role, Safe).
arithmetic_goal(A < B,   Role, Safe) :- comparison(<,   A, B, Role, Safe).
arithmetic_goal(A > B,   Role, Safe) :- comparison(>,   A, B, Role, Safe).
arithmetic_goal(A =< B,  Role, Safe) :- comparison(=<,  A, B, Role, Safe).
arithmetic_goal(A >= B,  Role, Safe) :- comparison(>=,  A, B, Role, Safe).
arithmetic_goal(sum_list(List, N),    Role, guarded_arithmetic:fold(Role, sum_list, List, N)).
arithmetic_goal(max_list(List, N),    Role, guarded_arithmetic:fold(Role, max_list, List, N)).
arithmetic_goal(min_list(List, N),    Role, guarded_arithmetic:fold(Role, min_list, List, N)).
arithmetic_goal(add_to_heap(Heap, Priority, Key, Larger), _,
                ( guarded_arithmetic:sized(Heap), heaps:add_to_heap(Heap, Priority, Key, Larger) )).
arithmetic_goal(get_from_heap(Heap, Priority, Key, Rest), _,
                ( guarded_arithmetic:sized(Heap), heaps:get_from_heap(Heap, Priority, Key, Rest) )).
arithmetic_goal(heap_to_list(Heap, List), _,
                ( guarded_arithmetic:sized(Heap), heaps:heap_to_list(Heap, List) )).
arithmetic_goal(random(Float),        Role, chance:draw_float(Role, Float)).
arithmetic_goal(random(Low, High, N), Role, guarded_arithmetic:random_range(Role, Low, High, N)).
arithmetic_goal(random_between(Low, High, N),     Role,
                guarded_arithmetic:random_between(Role, Low, High, N)).
arithmetic_goal(random_member(Item, List),        Role, chance:pick(Role, List, Item)).
arithmetic_goal(random_permutation(List, Mixed),  Role, chance:shuffle(Role, List, Mixed)).
arithmetic_goal(random_select(Item, List, Rest),  Role,
                guarded_arithmetic:random_select(Role, Item, List, Rest)).
arithmetic_goal(maybe,              Role, guarded_arithmetic:maybe(Role, 0.5)).
arithmetic_goal(maybe(Probability), Role, guarded_arithmetic:maybe(Role, Probability)).
arithmetic_goal(set_random(Option), Role, guarded_arithmetic:set_seed(Role, Option)).

% A heap holds its own size, which the library evaluates.
sized(heap(_, Size)) :-
    must_be(integer, Size).

comparison(Operator, A, B, Role, Safe) :-
    Direct =.. [Operator, A, B],
    unless_numbers(A - B, Direct, guarded_arithmetic:compare_settled(Role, Operator, A, B), Safe).

unless_numbers(Expression, Direct, Checked, Safe) :-
    (   pure(Expression)
    ->  term_variables(Expression, Variables),
        foldl(test_number, Variables, true, Tests),
        Safe = (Tests -> Direct ; Checked)
    ;   Safe = Checked
    ).

test_number(Variable, true, Tests)   => Tests = number(Variable).
test_number(Variable, Before, Tests) => Tests = (Before, number(Variable)).

pure(Expression) :-
    (   var(Expression)
    ->  true
    ;   number(Expression)
    ->  true
    ;   compound(Expression),
        \+ compound_name_arity(Expression, _, 0),
        Expression \= random(_),
        current_arithmetic_function(Expression),
        \+ ( arg(_, Expression, Operand), \+ pure(Operand) )
    ).

%!  evaluate(+Role, +Expression, ?Value) is semidet.

evaluate(Role, Expression, Value) :-
    settle(Role, Expression, Settled),
    Value is Settled.

compare_settled(Role, Operator, A, B) :-
    evaluate(Role, A, ValueA),
    evaluate(Role, B, ValueB),
    call(Operator, ValueA, ValueB).

fold(Role, Fold, Expressions, Value) :-
    must_be(list, Expressions),
    maplist(settle(Role), Expressions, Settled),
    call(Fold, Settled, Value).

%!  settle(+Role, +Expression, -Settled) is det.
%
%   Settled has the numbers drawn in place of the random functions, right to left as is/2 would.

settle(Role, Expression, Settled) :-
    (   compound(Expression),
        compound_name_arguments(Expression, Name, Operands),
        Operands \== []
    ->  settle_operands(Operands, Role, Values),
        (   Name == random,
            Values = [Limit]
        ->  Count is Limit,
            draw(Role, Count, Settled)
        ;   compound_name_arguments(Settled, Name, Values)
        )
    ;   callable(Expression)
    ->  functor(Expression, Name, _, _),
        settle_constant(Name, Role, Settled)
    ;   Settled = Expression
    ).

settle_operands([], _, []).
settle_operands([Operand|Operands], Role, [Value|Values]) :-
    settle_operands(Operands, Role, Values),
    settle(Role, Operand, Value).

settle_constant(Name, Role, Settled) :-
    (   Name == random_float
    ->  draw_float(Role, Settled)
    ;   current_arithmetic_function(Name),
        \+ memberchk(Name, [e, pi, inf, infinite, nan, epsilon, max_integer, min_integer,
                            max_tagged_integer, min_tagged_integer])
    ->  throw(stop(forbidden(Name/0)))
    ;   Settled = Name
    ).

random_range(Role, Low, High, Number) :-
    must_be(number, Low),
    must_be(number, High),
    (   integer(Low),
        integer(High)
    ->  Low < High,
        Last is High - 1,
        draw_between(Role, Low, Last, Number)
    ;   draw_float(Role, Float),
        Number is Low + (High - Low) * Float
    ).

random_between(Role, Low, High, Number) :-
    must_be(integer, Low),
    must_be(integer, High),
    Low =< High,
    draw_between(Role, Low, High, Number).

random_select(Role, Item, List, Rest) :-
    must_be(list, List),
    length(List, Count),
    Count > 0,
    draw(Role, Count, Index),
    nth0(Index, List, Item, Rest).

maybe(Role, Probability) :-
    must_be(number, Probability),
    draw_float(Role, Float),
    Float < Probability.

% seed(random) is ignored, so that a game can always be played again.
set_seed(Role, Option) :-
    (   Option = seed(Seed),
        integer(Seed)
    ->  reseed(Role, Seed)
    ;   true
    ).
