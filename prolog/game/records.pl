:- module(records,
          [ goal_expansion/2,
            term_expansion/2
          ]).

/** <module> Mutable records with named fields

All the state of a game lives in compound terms that are changed in place. Changes survive
backtracking, because maze code acts on the world from failure-driven loops. Field names are
resolved when the engine is compiled, so a read is one unification.

    :- layout(score, [moves, dots]).

    fields(Score, score{moves: M})          % read, or build a new record
    update(Score, score{moves: 1})          % write

A record that exists once in a game is found by its name:

    start(score{moves: 0, dots: 9})
    state(score{moves: M})
    update(score{moves: 1})

update/1,2 link their values without copying, so that records can refer to each other. A value must
therefore hold no binding that backtracking could undo: build it from parts that are already
bound, and pass terms that come from a maze or a controller through duplicate_term/2.

The few predicates that a turn calls most are written inline(Head :- Body), with distinct variables
for arguments and no cut. Their calls are replaced by their bodies.
*/

:- use_module(library(apply), [foldl/4]).
:- use_module(library(error), [existence_error/2]).
:- use_module(library(lists), [nth1/3]).

:- multifile layout/2, inlined/2.

term_expansion((:- layout(Name, Fields)), records:layout(Name, Fields)).
term_expansion(inline((Head :- Body)), [records:inlined(Head, Body), (Head :- Body)]).

goal_expansion(fields(Record, Dict), Record = Pattern) :-
    pattern(Dict, Pattern).
goal_expansion(start(Dict), nb_setval(Key, Pattern)) :-
    global_key(Dict, Key),
    pattern(Dict, Pattern).
goal_expansion(state(Dict), (nb_getval(Key, Record), Record = Pattern)) :-
    global_key(Dict, Key),
    pattern(Dict, Pattern).
goal_expansion(update(Dict), (nb_getval(Key, Record), update(Record, Dict))) :-
    global_key(Dict, Key).
goal_expansion(update(Record, Dict), Writes) :-
    is_dict(Dict),
    dict_pairs(Dict, Name, Pairs),
    foldl(write_field(Name, Record), Pairs, true, Writes).

goal_expansion(Goal, Body) :-
    inlined(Goal, Body).

global_key(Dict, Key) :-
    is_dict(Dict, Name),
    atom_concat(plman_, Name, Key).

pattern(Dict, Pattern) :-
    is_dict(Dict),
    dict_pairs(Dict, Name, Pairs),
    layout(Name, Fields),
    length(Fields, Arity),
    functor(Pattern, Name, Arity),
    foldl(bind_field(Name), Pairs, Pattern, _).

bind_field(Name, Field-Value, Pattern, Pattern) :-
    field_position(Name, Field, Position),
    arg(Position, Pattern, Value).

write_field(Name, Record, Field-Value, Writes, (Writes, nb_linkarg(Position, Record, Value))) :-
    field_position(Name, Field, Position).

field_position(Name, Field, Position) :-
    (   layout(Name, Fields),
        nth1(Position, Fields, Field)
    ->  true
    ;   existence_error(field, Name:Field)
    ).
