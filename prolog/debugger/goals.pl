:- module(goals,
          [ called/2,
            goal_kind/2,
            goal_dict/3
          ]).

/** <module> A goal of the controller, described just before it is called

Describing binds nothing, and calls only sensors and lookups, which change nothing.
*/

:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../hints/outline', [general/2]).
:- use_module('../program/compiler', [bare/2, extend/3]).
:- use_module('../program/guarded_database', [database_goal/3]).
:- use_module('../program/namespace', [own/2, own_goal/3]).
:- use_module(fact_changes, [first_solutions/4]).
:- use_module(spelling, [term_text/2, term_text/3]).

most(answers, 13).                      % the directions of a glance
most(bindings, 20).

%!  called(?Written, -Goal) is semidet.
%
%   What Written calls, once call/N and module names are taken away.

called(Written, Goal) :-
    bare(Written, Bare),
    callable(Bare),
    (   compound(Bare),
        compound_name_arguments(Bare, call, [Closure|Arguments])
    ->  extend(Closure, Arguments, Goal)
    ;   Goal = Bare
    ).

%!  goal_dict(?Written, +VariableNames, -Dict) is det.

goal_dict(Written, Names, _{kind: Kind, text: Text, bindings: Bindings, gave: Gave}) :-
    (   called(Written, Goal)
    ->  true
    ;   Goal = Written
    ),
    goal_kind(Goal, Kind),
    term_text(Goal, Names, Text),
    most(bindings, Most),
    first_solutions(Most, Name-Value, binding(Names, Name, Value), Pairs),
    dict_pairs(Bindings, _, Pairs),
    gave(Kind, Goal, Gave).

binding(Names, Name, Text) :-
    member(Name=Value, Names),
    nonvar(Value),
    term_text(Value, Names, Text).

%!  goal_kind(?Goal, ?Kind) is semidet.

goal_kind(Goal, Kind) :-
    (   \+ callable(Goal)
    ->  Kind = built_in
    ;   is_dynamic(Goal)
    ->  Kind = fact
    ;   own(controller, Goal)
    ->  Kind = rule
    ;   open_reading(Goal, _)
    ->  Kind = sensor
    ;   control_kind(Goal, Control)
    ->  Kind = Control
    ;   Kind = built_in
    ).

control_kind(\+ _,      negation).
control_kind(not(_),    negation).
control_kind((_ ; _),   choice).
control_kind((_ -> _),  sequence).
control_kind((_ *-> _), sequence).
control_kind(once(_),   sequence).

is_dynamic(Goal) :-
    own_goal(controller, Goal, Module:Stored),
    functor(Stored, Name, Arity),
    current_predicate(Module:Name/Arity),
    predicate_property(Module:Stored, dynamic).

% The same question to a sensor, with the answer left open.
open_reading(see(Mode, Direction, _), see(Mode, Direction, _)).
open_reading(hear(Mode, _),           hear(Mode, _)).
open_reading(havingObject,            havingObject(appearance(_))).
open_reading(havingObject(What),      havingObject(Open)) :-
    (   subsumes_term(name(_), What)
    ->  Open = name(_)
    ;   Open = appearance(_)
    ).

gave(sensor, Goal, Texts) =>
    open_reading(Goal, Open),
    answers(Open, catch(sense(Open), stop(banned(_, _)), fail), Texts).
gave(fact, Goal, Texts) =>
    general(Goal, Open),
    database_goal(clause(Open, true), controller, Lookup),
    answers(Open, Lookup, Texts).
gave(_, _, Texts) =>
    Texts = @(none).

sense(Goal) :-
    once(compiler:vocabulary(controller, Goal, Safe)),
    call(Safe).

answers(Open, Goal, Texts) :-
    most(answers, Most),
    first_solutions(Most, Open, Goal, Answers),
    maplist(term_text, Answers, Texts).
