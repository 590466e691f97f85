:- module(watcher,
          [ watch_game/6
          ]).

/** <module> One turn of a game, watched goal by goal for the sake of one clause

In the style `watch`, each clause, goal and branch pushes a frame as it starts and pops it as it
succeeds. The stack follows backtracking. What bears on the watched clause is also kept as a step,
which does not: the calls to its predicate, the clauses that they enter, and all that happens
inside it, down to a few sub-rules deep. plman/debugger/reasons.py reads the steps.

The stack holds frame(Step, Role, Depth, VariableNames)-Part, with a Part of markers.pl:

  | Step  | The nearest step at or above it, or 0                                          |
  | Role  | `unkept` unless Step is its own; `rivalry` for a call to the watched predicate |
  | Depth | How many sub-rules below the watched clause it is, or `outside`                |
*/

:- use_module(library(apply), [maplist/2]).
:- use_module('../controller', [decide/1, relax_budgets/0]).
:- use_module('../game/score', [counter/2]).
:- use_module('../hints/outline', [entry/1, general/2, written/3]).
:- use_module('../program/faults', [fault/5]).
:- use_module('../program/positions', [is_offset/1]).
:- use_module('../session', [play_game/5]).
:- use_module(goals, [called/2, goal_dict/3, goal_kind/2]).
:- use_module(spelling, [term_text/2, term_text/3]).
:- use_module(tracer, [clause_at/2, firing/3, number_clauses/0]).

:- multifile compiler:vocabulary/3, markers:markers/5.

% watched(Offset, Head, General) is the clause. step(Id, Dict) lacks whether it succeeded.
:- dynamic watched/3, skipping/2, watching/0, step/2, succeeded/1, proved/2, called_unseen/0.

most(depth, 4).
most(steps, 3 000).
most(frames, 300 000).

markers:markers(watch, clause(Head, Names), Start-End,
                ('$fires'(Start), '$starts'(clause(Head, Names), Start, End)), '$succeeds').
markers:markers(watch, goal(Goal), Start-End, '$starts'(goal(Goal), Start, End), '$succeeds').
markers:markers(watch, branch, Start-End, '$starts'(branch, Start, End), '$succeeds').

compiler:vocabulary(controller, '$starts'(Part, Start, End),
                    (watcher:watching -> watcher:starts(Part, Start, End) ; true)) :-
    is_offset(Start),
    is_offset(End).
compiler:vocabulary(controller, '$succeeds', (watcher:watching -> watcher:succeeds ; true)).

:- public starts/3, succeeds/0.

%!  watch_game(+Seed, +MaxMoves, +Turn, +Clause:integer, +Skipped, -Search:dict) is det.
%
%   The `Search` of plman/debugger/reasons.py. To learn what the clause would have done, Skipped may
%   be an earlier one: in this turn, those from there up to it fail at once. Otherwise it
%   is @(none).

watch_game(Seed, MaxMoves, Turn, Clause, Skipped, Search) :-
    number_clauses,
    (   clause_at(Offset, Clause),
        written(Head, _, Offset-_)
    ->  general(Head, General),
        assertz(watched(Offset, Head, General)),
        forall(clause_at(From, Skipped), assertz(skipping(From, Offset))),
        nb_setval(plman_step, 0),
        play_game(Seed, MaxMoves, false, decision(Turn, Clause), Fault),
        ending(Fault, Ending, Fired),
        functor(Head, Name, Arity),
        term_text(Name/Arity, Predicate),
        findall(Step, finished_step(Step), Steps),
        nb_getval(plman_step, Last),
        truth(called_unseen, Unseen),
        Search = _{ending: Ending, predicate: Predicate, fired: Fired, steps: Steps, last: Last,
                   called_unseen: Unseen},
        maplist(retractall,
                [ watched(_, _, _), skipping(_, _), watching, step(_, _), succeeded(_),
                  proved(_, _), called_unseen
                ])
    ;   Search = _{ending: no_such_clause}
    ),
    !.

decision(Turn, Clause, Decision) :-
    counter(moves, Played),
    (   Played + 1 < Turn
    ->  relax_budgets,
        decide(Decision)
    ;   watched(_, _, General),
        goal_kind(General, fact)
    ->  throw(watched(dynamic, @(false)))
    ;   assertz(watching),
        nb_setval(plman_steps, 0),
        nb_setval(plman_frames, 0),
        b_setval(plman_stack, [frame(0, unkept, outside, [])-none]),
        entry(Goal),
        starts(goal(Goal), 0, 0),
        firing(_, _, Fired),
        nb_setval(plman_step, 0),
        truth(memberchk(Clause, Fired), DidFire),
        (   room_for_steps
        ->  throw(watched(decided, DidFire))
        ;   throw(watched(too_long, DidFire))
        )
    ).

ending(raised(watched(How, DidFire)), Ending, Fired) =>
    Ending = How,
    Fired = DidFire.
ending(raised(Ball), Ending, Fired), watching =>
    Fired = @(false),
    fault(controller, Ball, Outcome, _, _),
    (   memberchk(Outcome, [inference_limit, memory_limit, time_limit])
    ->  Ending = too_long
    ;   Ending = stopped
    ).
ending(_, Ending, Fired) =>
    Ending = no_such_turn,
    Fired = @(false).

finished_step(Step) :-
    step(Id, Started),
    truth(succeeded(Id), Succeeded),
    put_dict(succeeded, Started, Succeeded, Finished),
    (   proved(Id, Text)
    ->  put_dict(text, Finished, Text, Step)
    ;   Step = Finished
    ).

truth(Goal, @(Truth)) :-
    (   call(Goal)
    ->  Truth = true
    ;   Truth = false
    ).

starts(Part, Start, End) :-
    count(plman_frames, Frames),
    (   most(frames, Most),
        Frames > Most
    ->  throw(stop(turn_inferences))
    ;   true
    ),
    b_getval(plman_stack, Stack),
    Stack = [Outer-_|_],
    Outer = frame(Parent, _, _, _),
    \+ skipped(Part, Start, Outer),
    framing(Part, Start, Outer, Role, Depth, Names),
    (   Role \== unkept,
        room_for_steps
    ->  count(plman_steps, Id),
        description(Part, Start, Names, Role, Description),
        put_dict(_{id: Id, parent: Parent, start: Start, end: End}, Description, Step),
        assertz(step(Id, Step)),
        Frame = frame(Id, Role, Depth, Names)
    ;   Id = Parent,
        Frame = frame(Parent, unkept, Depth, Names)
    ),
    nb_setval(plman_step, Id),
    b_setval(plman_stack, [Frame-Part|Stack]).

skipped(clause(_, _), Start, frame(_, rivalry, outside, _)) :-
    skipping(From, To),
    From =< Start,
    Start < To.

succeeds :-
    b_getval(plman_stack, [frame(Id, Role, _, Names)-Part|Stack]),
    Stack = [frame(Parent, _, _, _)-Outer|_],
    (   ( Role == unkept ; succeeded(Id) )
    ->  true
    ;   assertz(succeeded(Id)),
        (   Part = goal(Goal),
            Outer = goal(Around),
            goal_kind(Around, negation)
        ->  term_text(Goal, Names, Text),
            assertz(proved(Id, Text))
        ;   true
        )
    ),
    nb_setval(plman_step, Parent),
    b_setval(plman_stack, Stack).

count(Counter, Count) :-
    nb_getval(Counter, Before),
    Count is Before + 1,
    nb_setval(Counter, Count).

room_for_steps :-
    nb_getval(plman_steps, Steps),
    most(steps, Most),
    Steps < Most.

framing(clause(Head, Own), Start, frame(_, Caller, Outer, _), Role, Depth, Names) =>
    Names = Own,
    (   watched(Start, _, _),
        Outer == outside
    ->  Depth = 0
    ;   integer(Outer),
        most(depth, Most),
        Outer < Most
    ->  Depth is Outer + 1
    ;   Depth = outside
    ),
    (   ( Depth \== outside ; Caller == rivalry )
    ->  Role = kept
    ;   Role = unkept
    ),
    (   Caller \== rivalry,
        \+ called_unseen,
        watched(_, _, Head)
    ->  assertz(called_unseen)
    ;   true
    ).
framing(Part, _, frame(_, _, Outer, OuterNames), Role, Depth, Names) =>
    Depth = Outer,
    Names = OuterNames,
    (   Part = goal(Written),
        called(Written, Goal),
        watched(_, _, Goal)
    ->  Role = rivalry
    ;   Depth == outside
    ->  Role = unkept
    ;   Role = kept
    ).

description(clause(_, _), Start, _, _, Description) =>
    clause_at(Start, Index),
    Description = _{kind: clause, clause: Index}.
description(branch, _, _, _, Description) =>
    Description = _{kind: branch}.
description(goal(Written), _, Names, Role, Description) =>
    goal_dict(Written, Names, Dict),
    (   Role == rivalry
    ->  truth(\+ \+ ( called(Written, Goal), watched(_, Goal, _) ), Fits),
        put_dict(fits, Dict, Fits, Description)
    ;   Description = Dict
    ).
