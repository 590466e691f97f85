:- module(tracer,
          [ trace_game/4,
            number_clauses/0,
            clause_at/2,
            firing/3
          ]).

/** <module> A game played again, noting for each turn what the controller knew and chose

In the style `trace`, each clause adds its offset to a list as it is entered. Backtracking takes it
off again, so when the controller answers, the list holds the clauses of that answer.
*/

:- use_module(library(apply), [convlist/3]).
:- use_module(library(lists), [list_to_set/2, member/2, nth0/3, reverse/2]).
:- use_module('../controller', [decide/1, relax_budgets/0]).
:- use_module('../game/entities', [location/3]).
:- use_module('../game/lifecycle', [player/1]).
:- use_module('../game/notes', [last_choice/1]).
:- use_module('../game/records').
:- use_module('../game/score', [counter/2]).
:- use_module('../game/tape', [brief_text/2]).
:- use_module('../hints/outline', [written/3]).
:- use_module('../program/bans', [banned/2]).
:- use_module('../session', [play_game/5]).
:- use_module(fact_changes, [fact_changes/1, first_solutions/4, forget_shown_facts/0]).
:- use_module(spelling, [term_text/2]).
:- use_module(views, [current_view/2, view_dict/2]).

:- multifile compiler:vocabulary/3, markers:markers/5.

%!  clause_at(?Offset, ?Index) is nondet.

:- dynamic clause_at/2, turn/1, view/1.

most(turns, 5 000).
most(fired, 100).

markers:markers(trace, clause(_, _), Start-_, '$fires'(Start), true).

compiler:vocabulary(controller, '$fires'(Offset), tracer:fires(Offset)) :-
    integer(Offset).

:- public fires/1.

fires(Offset) :-
    (   nb_current(plman_fired, Before)
    ->  b_setval(plman_fired, [Offset|Before])
    ;   true
    ).

%!  trace_game(+Seed, +MaxMoves, +Stop, -Trace:dict) is det.
%
%   The controller is not asked in the turn numbered Stop, which is @(none) for no such turn.

trace_game(Seed, MaxMoves, Stop, _{clauses: Clauses, views: Views, turns: Turns}) :-
    number_clauses,
    findall([Predicate, Start, End],
            ( written(Head, _, Start-End),
              functor(Head, Name, Arity),
              term_text(Name/Arity, Predicate)
            ),
            Clauses),
    forget_shown_facts,
    trie_new(Seen),
    play_game(Seed, MaxMoves, true, traced_decision(Seen, Stop), _),
    findall(View, retract(view(View)), Views),
    findall(Turn, retract(turn(Turn)), Turns).

%!  number_clauses is det.

number_clauses :-
    retractall(clause_at(_, _)),
    findall(Start, written(_, _, Start-_), Starts),
    forall(nth0(Index, Starts, Start), assertz(clause_at(Start, Index))).

traced_decision(Seen, Stop, Decision) :-
    counter(moves, Played),
    Turn is Played + 1,
    most(turns, Most),
    stop_if(Turn > Most),
    player(Player),
    location(Player, X, Y),
    view_index(Seen, View),
    fact_changes(Facts),
    Known = _{x: X, y: Y, view: View, facts: Facts, action: @(none), clause: @(none), fired: []},
    catch(( stop_if(Turn == Stop), firing(Decision, Clause, Fired) ),
          Ball,
          ( assertz(turn(Known)), throw(Ball) )),
    action_text(Decision, Action),
    most(fired, MostFired),
    first_solutions(MostFired, Index, member(Index, Fired), Shown),
    put_dict(_{action: Action, clause: Clause, fired: Shown}, Known, Whole),
    assertz(turn(Whole)).

% The tape has what the controller asked for, even where its dialect lacks that action.
action_text(pass, @(none)).
action_text(act(Action), Text) :-
    (   state(tape{on: true, newest_first: [act(Recorded)|_]})
    ->  Text = Recorded
    ;   brief_text(Action, Text)
    ).

stop_if(Condition) :-
    (   call(Condition)
    ->  throw(enough)
    ;   true
    ).

view_index(Seen, Index) :-
    (   banned(controller, list_sensor)
    ->  current_view(false, View)
    ;   current_view(true, View)
    ),
    (   trie_lookup(Seen, View, Index)
    ->  true
    ;   trie_property(Seen, value_count(Index)),
        trie_insert(Seen, View, Index),
        view_dict(View, Dict),
        assertz(view(Dict))
    ).

%!  firing(-Decision, -Chooser, -Fired:list) is det.
%
%   As decide/1, with the indices of the clause that chose and of all that took part.

firing(Decision, Chooser, Fired) :-
    relax_budgets,
    b_setval(plman_fired, []),
    decide(Decision),
    b_getval(plman_fired, Backwards),
    (   Decision = act(_),
        last_choice(Offset),
        clause_at(Offset, Chooser)
    ->  reverse([Offset|Backwards], Offsets)
    ;   Chooser = @(none),
        reverse(Backwards, Offsets)
    ),
    list_to_set(Offsets, Distinct),
    convlist(clause_at, Distinct, Fired).
