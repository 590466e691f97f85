:- module(fact_changes,
          [ forget_shown_facts/0,
            fact_changes/1,
            first_solutions/4
          ]).

/** <module> The controller's dynamic facts, as edits to those that were last reported
*/

:- use_module(library(apply), [convlist/3, maplist/3]).
:- use_module(library(lists), [reverse/2]).
:- use_module('../program/guarded_database', [dynamic_clause/3]).
:- use_module('../program/namespace', [own_predicate/3, program_module/2]).
:- use_module(spelling, [term_text/2]).

:- meta_predicate first_solutions(+, ?, 0, -).

most(predicates, 30).
most(of_a_predicate, 100).
most(in_a_game, 20 000).

% shown(Indicator, Generation, Count, References), and the module's generation when last looked at.
:- dynamic shown/4, looked_at/1.

%!  forget_shown_facts is det.

forget_shown_facts :-
    retractall(shown(_, _, _, _)),
    retractall(looked_at(_)),
    nb_setval(plman_facts_shown, 0).

%!  fact_changes(-Changes:list(dict)) is det.
%
%   Each is a `FactChange` of plman/debugger/results.py.

fact_changes(Changes) :-
    program_module(controller, Module),
    module_property(Module, last_modified_generation(Generation)),
    (   looked_at(Generation)
    ->  Changes = []
    ;   retractall(looked_at(_)),
        assertz(looked_at(Generation)),
        most(predicates, Most),
        first_solutions(Most, Indicator-Stored, dynamic_predicate(Indicator, Stored), Present),
        findall(Indicator-abolished,
                ( shown(Indicator, _, _, _), \+ memberchk(Indicator-_, Present) ),
                All, Present),
        convlist(change, All, Changes)
    ),
    !.

dynamic_predicate(Indicator, Module:Head) :-
    own_predicate(controller, Indicator, Module:Name/Arity),
    functor(Head, Name, Arity),
    predicate_property(Module:Head, dynamic).

change(Indicator-Stored, Change) :-
    (   Stored == abolished
    ->  Generation = abolished
    ;   predicate_property(Stored, last_modified_generation(Generation))
    ),
    \+ shown(Indicator, Generation, _, _),
    contents(Stored, Count, New),
    (   retract(shown(Indicator, _, OldCount, Old))
    ->  true
    ;   OldCount-Old = unknown-[]
    ),
    assertz(shown(Indicator, Generation, Count, New)),
    OldCount-Old \== Count-New,
    splice(Old, New, Start, Removed, Added),
    maplist(clause_text(Indicator, Stored), Added, Texts),
    length(Added, More),
    nb_getval(plman_facts_shown, Before),
    Shown is Before + More,
    nb_setval(plman_facts_shown, Shown),
    term_text(Indicator, Predicate),
    Change = _{predicate: Predicate, start: Start, removed: Removed, added: Texts, count: Count}.

% References cost the same however large the facts are.
contents(abolished, Count, References) =>
    Count = 0,
    References = [].
contents(Stored, Count, References) =>
    (   predicate_property(Stored, number_of_clauses(Count))
    ->  true
    ;   Count = 0
    ),
    nb_getval(plman_facts_shown, Shown),
    most(in_a_game, InGame),
    (   Shown < InGame
    ->  most(of_a_predicate, Most)
    ;   Most = 1
    ),
    first_solutions(Most, Reference, nth_clause(Stored, _, Reference), References).

clause_text(Name/_, General, Reference, Text) :-
    copy_term(General, Module:Stored),
    dynamic_clause(Module:Stored, Body, Reference),
    Stored =.. [_|Arguments],
    Head =.. [Name|Arguments],
    (   Body == true
    ->  term_text(Head, Text)
    ;   term_text((Head :- Body), Text)
    ).

splice(Old, New, Start, Removed, Added) :-
    common_start(Old, New, 0, Start, OldRest, NewRest),
    reverse(OldRest, OldBackwards),
    reverse(NewRest, NewBackwards),
    common_start(OldBackwards, NewBackwards, 0, _, Gone, AddedBackwards),
    length(Gone, Removed),
    reverse(AddedBackwards, Added).

common_start([A|As], [B|Bs], Before, Length, RestA, RestB), A == B =>
    Next is Before + 1,
    common_start(As, Bs, Next, Length, RestA, RestB).
common_start(As, Bs, Before, Length, RestA, RestB) =>
    Length = Before,
    RestA = As,
    RestB = Bs.

%!  first_solutions(+Most, ?Template, :Goal, -Solutions) is det.

first_solutions(Most, Template, Goal, Solutions) :-
    findnsols(Most, Template, Goal, Solutions),
    !.
