:- module(hidden,
          [ hidden_clause/3
          ]).

/** <module> Clauses that can never choose, because an earlier one always does

A clause hides a later one if it succeeds whenever the later one would, and nothing asks for a
second answer. To stay linear, three cases are looked up: the earlier clause has no condition, or
has one of the later one's, or has just the same ones.
*/

:- use_module(library(apply), [exclude/3, foldl/4]).
:- use_module(library(lists), [member/2, nth1/4]).
:- use_module('../program/bodies', [conjuncts/2]).
:- use_module('../program/namespace', [own/2]).
:- use_module(mentions, [mentioned/3]).
:- use_module(outline, [decides/2, declared_dynamic/1, entry/1, helper/2, written/3]).

%!  hidden_clause(-Code, -Offset, -Hider:integer) is nondet.

hidden_clause(Code, Offset, Hider) :-
    trie_new(Certain),
    written(Head, Body, Offset-_),
    question(Head, Question),
    conjuncts(Body, Written),
    foldl(expand, Written, Goals, []),
    sensing(Goals, Sensed, Rest),
    sort(Sensed, Conditions),
    (   sufficient(Conditions, Code, Fewer),
        trie_lookup(Certain, Question-Fewer, Hider)
    ->  \+ safety_net(Head, Goals),
        asked_once(Head)
    ;   exclude(always_true, Rest, []),
        trie_insert(Certain, Question-Conditions, Offset),
        fail
    ).

% Many keep a last clause that waits, just in case.
safety_net(Head, Goals) :-
    exclude(always_true, Goals, []),
    member(Part, [Head|Goals]),
    compound(Part),
    arg(_, Part, Action),
    Action == move(none),
    !.

% The head without its action, which the caller leaves open.
question(Head, Question) :-
    \+ declared_dynamic(Head),
    (   entry(do(_))
    ->  once(decides(Head, Place)),
        Head =.. [Name|Arguments],
        nth1(Place, Arguments, _, Others),
        Question = Name-Others
    ;   Question = Head
    ).

sufficient(_, hidden_by_catch_all, []).
sufficient(Conditions, hidden_by_condition, [Condition]) :-
    member(Condition, Conditions).
sufficient(Conditions, hidden_by_condition, Conditions).

expand(Goal, Goals, Rest) :-
    (   callable(Goal),
        helper(Goal, Body)
    ->  conjuncts(Body, Inner),
        foldl(keep, Inner, Goals, Rest)
    ;   keep(Goal, Goals, Rest)
    ).

keep(Goal, [Goal|Rest], Rest).

sensing([Goal|Goals], Sensed, Rest), ground(Goal), sensor(Goal) =>
    Sensed = [Goal|More],
    sensing(Goals, More, Rest).
sensing(Goals, Sensed, Rest) =>
    Sensed = [],
    Rest = Goals.

sensor(Goal) :-
    (   ( Goal = (\+ Denied) ; Goal = not(Denied) )
    ->  sensor(Denied)
    ;   memberchk(Goal, [see(_, _, _), havingObject, havingObject(_)]),
        \+ own(controller, Goal)
    ).

always_true(Goal) :-
    nonvar(Goal),
    \+ own(controller, Goal),
    memberchk(Goal, [true, !, nl, write(_), writeln(_), doAction(_)]).

% Its first answer is the game's: it is the main rule, or only ever the main rule's last goal.
asked_once(Head) :-
    entry(Entry),
    functor(Entry, EntryName, EntryArity),
    \+ mentioned(EntryName, EntryArity, _),
    functor(Head, Name, Arity),
    (   Name/Arity == EntryName/EntryArity
    ->  true
    ;   mentioned(Name, Arity, last),
        \+ ( mentioned(Name, Given, other), Given =< Arity )
    ),
    !.
