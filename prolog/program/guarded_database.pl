:- module(guarded_database,
          [ database_goal/3,
            compile_dynamic_clause/3,
            declared_heads/2,
            dynamic_clause/3,
            remember_static_clause/2,
            forget_static_clauses/1,
            forget_dynamic_state/1,
            static_code_changed/1
          ]).

/** <module> assert, retract and global variables, confined to the program and to one game

A dynamic rule is stored as `Head :- source(Body), SafeBody`, so that clause/2 and retract/1 can
give the body as it was written.
*/

:- use_module(library(error), [must_be/2, permission_error/3, type_error/2]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(bans, [permit/3]).
:- use_module(compiler, [available/2, bare/2, compile_clause/3]).
:- use_module(guarded_arithmetic, [settle/3]).
:- use_module(namespace, [own/2, own_goal/3, own_predicate/3, stored_predicate/2]).

:- public
    add/3, remove/2, remove_all/2, abolish_own/2, declare_dynamic/2, own_clause/3,
    own_indicator/2, source/1, current_global/3, get_global/3, set_global/3, flag/4, gensym/3.

%!  engine_fact(+Role, +Head) is semidet.
%!  add_engine_fact(+End, +Fact) is semidet.
%!  remove_engine_fact(?Fact) is nondet.
%
%   Parts of the engine's state that old mazes treat as dynamic facts. End is `asserta` or
%   `assertz`.

:- multifile engine_fact/2, add_engine_fact/2, remove_engine_fact/1.

%!  static_code_changed(?Role) is nondet.

:- dynamic static_code_changed/1, static_clause/3, global/2.

%!  database_goal(+Goal, +Role, -Safe) is semidet.

database_goal(clause(Head, Body), Role, guarded_database:own_clause(Role, Head, Body)).
database_goal(current_predicate(Indicator), Role, guarded_database:own_indicator(Role, Indicator)).
database_goal(Goal, Role, Safe) :-
    change(Goal, Role, Checked),
    permit(Role, dynamic, Goal),
    (   direct(Goal, Role, Direct)
    ->  Safe = Direct
    ;   Safe = guarded_database:Checked
    ).

change(assert(Clause),        Role, add(Role, assertz, Clause)).
change(assertz(Clause),       Role, add(Role, assertz, Clause)).
change(asserta(Clause),       Role, add(Role, asserta, Clause)).
change(retract(Clause),       Role, remove(Role, Clause)).
change(retractall(Head),      Role, remove_all(Role, Head)).
change(abolish(Indicator),    Role, abolish_own(Role, Indicator)).
change(abolish(Name, Arity),  Role, abolish_own(Role, Name/Arity)).
change(dynamic(Indicators),   Role, declare_dynamic(Role, Indicators)).
change(nb_setval(Key, Value), Role, set_global(Role, Key, Value)).
change(b_setval(Key, Value),  Role, set_global(Role, Key, Value)).
change(nb_getval(Key, Value), Role, get_global(Role, Key, Value)).
change(b_getval(Key, Value),  Role, get_global(Role, Key, Value)).
change(nb_current(Key, Value), Role, current_global(Role, Key, Value)).
change(flag(Key, Old, New),   Role, flag(Role, Key, Old, New)).
change(gensym(Base, Atom),    Role, gensym(Role, Base, Atom)).

% A fact whose predicate is known at load needs no check at run time.
direct(Goal, Role, Direct) :-
    Goal =.. [Name, Fact],
    memberchk(Name, [assert, asserta, assertz, retract, retractall]),
    callable(Fact),
    \+ memberchk(Fact, [_:_, (_:-_), (_=>_)]),
    \+ engine_fact(Role, Fact),
    changeable(Role, Fact),
    own_goal(Role, Fact, Own),
    Direct =.. [Name, Own].

changeable(Role, Head) :-
    (   own(Role, Head)
    ->  true
    ;   \+ available(Role, Head)
    ).

changeable_goal(Role, Head, Own) :-
    (   changeable(Role, Head)
    ->  own_goal(Role, Head, Own)
    ;   functor(Head, Name, Arity, _),
        permission_error(modify, built_in, Name/Arity)
    ).

head_and_body(Given, Head, Body) :-
    bare(Given, Clause),
    (   nonvar(Clause),
        Clause = (Qualified :- Body)
    ->  bare(Qualified, Head)
    ;   Head = Clause,
        Body = true
    ),
    must_be(callable, Head).

add(Role, End, Clause) :-
    head_and_body(Clause, Head, Body),
    (   engine_fact(Role, Head),
        Body == true
    ->  ignore(add_engine_fact(End, Head))
    ;   changeable_goal(Role, Head, _),
        compile_dynamic_clause(Role, Clause, Safe),
        call(End, Safe)
    ).

%!  compile_dynamic_clause(+Role, +Clause, -Safe) is det.

compile_dynamic_clause(Role, Clause, Safe) :-
    head_and_body(Clause, Head, Body),
    (   Body == true
    ->  own_goal(Role, Head, Safe)
    ;   compile_clause(Role, (Head :- Body), Module:(Own :- SafeBody)),
        Safe = Module:(Own :- guarded_database:source(Body), SafeBody)
    ).

source(_).

remove(Role, Clause) :-
    head_and_body(Clause, Head, Body),
    (   engine_fact(Role, Head)
    ->  Body = true,
        remove_engine_fact(Head)
    ;   changeable_goal(Role, Head, Own),
        (   Body == true
        ->  retract(Own)
        ;   is_static(Own)
        ->  functor(Head, Name, Arity, _),
            permission_error(access, private_procedure, Name/Arity)
        ;   dynamic_clause(Own, Body, Reference),
            erase(Reference)
        )
    ).

remove_all(Role, Given) :-
    bare(Given, Head),
    must_be(callable, Head),
    (   engine_fact(Role, Head)
    ->  forall(remove_engine_fact(Head), true)
    ;   changeable_goal(Role, Head, Own),
        retractall(Own)
    ).

abolish_own(Role, Indicator) :-
    declared_heads(Indicator, [Head]),
    changeable_goal(Role, Head, Module:Own),
    (   is_static(Module:Own)
    ->  assertz(static_code_changed(Role))
    ;   true
    ),
    functor(Own, Name, Arity),
    abolish(Module:Name/Arity).

declare_dynamic(Role, Indicators) :-
    declared_heads(Indicators, Heads),
    forall(member(Head, Heads),
           ( own_goal(Role, Head, Module:Own),
             (   is_static(Module:Own)
             ->  assertz(static_code_changed(Role))
             ;   true
             ),
             functor(Own, Name, Arity),
             dynamic(Module:Name/Arity)
           )).

is_static(Module:Own) :-
    functor(Own, Name, Arity),
    current_predicate(Module:Name/Arity),
    \+ predicate_property(Module:Own, dynamic).

%!  declared_heads(+Indicators, -Heads:list) is det.
%
%   Indicators is the argument of dynamic/1: Name/Arity, or a list or a sequence of them.

declared_heads(Indicators, _), var(Indicators) => must_be(nonvar, Indicators).
declared_heads([], Heads)                      => Heads = [].
declared_heads([First|Rest], Heads)            => declared_heads((First, Rest), Heads).
declared_heads(_:Indicators, Heads)            => declared_heads(Indicators, Heads).
declared_heads((First, Rest), Heads) =>
    declared_heads(First, FirstHeads),
    declared_heads(Rest, RestHeads),
    append(FirstHeads, RestHeads, Heads).
declared_heads(Qualified/Arity, Heads), bare(Qualified, Name), atom(Name), integer(Arity) =>
    must_be(between(0, 1024), Arity),
    functor(Head, Name, Arity),
    Heads = [Head].
declared_heads(Other, _) =>
    type_error(predicate_indicator, Other).

own_clause(Role, Given, Body) :-
    bare(Given, Head),
    must_be(callable, Head),
    changeable_goal(Role, Head, Own),
    (   is_static(Own)
    ->  static_clause(Head, Role, Body)
    ;   dynamic_clause(Own, Body, _)
    ).

%!  dynamic_clause(+Own, ?Body, ?Reference) is nondet.
%
%   As clause/3, with the body as it was written.

dynamic_clause(Own, Body, Reference) :-
    clause(Own, Stored, Reference),
    (   Stored = (guarded_database:source(Written), _)
    ->  Body = Written
    ;   Body = true
    ).

own_indicator(Role, Given) :-
    bare(Given, Indicator),
    own_predicate(Role, Indicator, _).

%!  remember_static_clause(+Role, +Clause) is det.
%!  forget_static_clauses(+Role) is det.
%
%   The clauses as they were written, for clause/2.

remember_static_clause(Role, Clause) :-
    head_and_body(Clause, Head, Body),
    assertz(static_clause(Head, Role, Body)).

forget_static_clauses(Role) :-
    retractall(static_clause(_, Role, _)).

global_name(Role, Key, Name) :-
    must_be(atom, Key),
    atomic_list_concat([plman, Role, Key], ' ', Name).

set_global(Role, Key, Value) :-
    global_name(Role, Key, Name),
    (   global(Name, Role)
    ->  true
    ;   assertz(global(Name, Role))
    ),
    nb_setval(Name, Value).

current_global(Role, Key, Value) :-
    global_name(Role, Key, Name),
    global(Name, Role),
    nb_getval(Name, Value).

get_global(Role, Key, Value) :-
    (   current_global(Role, Key, Current)
    ->  Value = Current
    ;   throw(error(existence_error(variable, Key), _))
    ).

flag(Role, Key, Old, New) :-
    must_be(nonvar, Key),
    functor(Key, Name, _, _),
    atom_concat('flag ', Name, Flag),
    catch(get_global(Role, Flag, Current), error(existence_error(variable, _), _), Current = 0),
    Old = Current,
    (   atom(New)
    ->  Value = New
    ;   settle(Role, New, Settled),
        Value is Settled
    ),
    set_global(Role, Flag, Value).

gensym(Role, Base, Atom) :-
    atom_concat('gensym ', Base, Key),
    flag(Role, Key, Last, Last + 1),
    Number is Last + 1,
    atom_concat(Base, Number, Atom).

%!  forget_dynamic_state(+Role) is det.

forget_dynamic_state(Role) :-
    forall(retract(global(Name, Role)), nb_delete(Name)),
    forall(( stored_predicate(Role, Module:Name/Arity),
             functor(Head, Name, Arity),
             predicate_property(Module:Head, dynamic)
           ),
           ( retractall(Module:Head),
             abolish(Module:Name/Arity)
           )).
