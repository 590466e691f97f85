:- module(score,
          [ start_score/1,
            expect_dots/1,
            running/0,
            finish/1,
            credit_dot/0,
            penalise/2,
            counter/2,
            set_counter/2,
            outcome/1
          ]).

/** <module> The counters of a game, and how it ended
*/

:- use_module(library(error), [must_be/2]).
:- use_module(records).
:- use_module(tape, [record/1]).

% `max_moves` is -1 for no limit. `status` is `running`, or else the first cause of the ending.
:- layout(score, [status, moves, max_moves, dots_left, dots_total,
                  collisions, failed_attempts, erroneous_actions, rule_failures]).

%!  start_score(+MaxMoves:integer) is det.

start_score(MaxMoves) :-
    start(score{status: running, moves: 0, max_moves: MaxMoves, dots_left: 0, dots_total: 0,
                collisions: 0, failed_attempts: 0, erroneous_actions: 0, rule_failures: 0}).

%!  expect_dots(+Total:integer) is det.

expect_dots(Total) :-
    update(score{dots_left: Total, dots_total: Total}).

%!  running is semidet.

running :-
    state(score{status: running}).

%!  finish(+Cause) is det.

finish(Cause) :-
    (   running
    ->  update(score{status: Cause})
    ;   true
    ).

%!  credit_dot is det.

credit_dot :-
    state(score{dots_left: Before}),
    Left is Before - 1,
    set_dots_left(Left),
    (   Left =< 0
    ->  finish(ended_by_maze)
    ;   true
    ).

set_dots_left(Left) :-
    update(score{dots_left: Left}),
    counter(dots_eaten, Eaten),
    record(count(dots_eaten, Eaten)).

%!  penalise(+Counter, +Reason) is det.

penalise(Counter, Reason) :-
    counter(Counter, Before),
    Count is Before + 1,
    store_penalties(Counter, Count),
    record(penalty(Counter, Reason)).

store_penalties(collisions, N)        :- update(score{collisions: N}).
store_penalties(failed_attempts, N)   :- update(score{failed_attempts: N}).
store_penalties(erroneous_actions, N) :- update(score{erroneous_actions: N}).
store_penalties(rule_failures, N)     :- update(score{rule_failures: N}).

%!  counter(?Counter, -Value:integer) is nondet.

counter(moves, N)             :- state(score{moves: N}).
counter(max_moves, N)         :- state(score{max_moves: N}).
counter(dots_left, N)         :- state(score{dots_left: N}).
counter(dots_total, N)        :- state(score{dots_total: N}).
counter(dots_eaten, N)        :- state(score{dots_left: Left, dots_total: All}), N is All - Left.
counter(collisions, N)        :- state(score{collisions: N}).
counter(failed_attempts, N)   :- state(score{failed_attempts: N}).
counter(erroneous_actions, N) :- state(score{erroneous_actions: N}).
counter(rule_failures, N)     :- state(score{rule_failures: N}).

%!  set_counter(+Counter, +Value:integer) is semidet.

set_counter(Counter, Value) :-
    must_be(integer, Value),
    store(Counter, Value).

store(moves, N)     => update(score{moves: N}).
store(max_moves, N) => update(score{max_moves: N}).
store(dots_left, N) => set_dots_left(N).
store(Counter, N)   => store_penalties(Counter, N), record(count(Counter, N)).

%!  outcome(-Outcome) is det.
%
%   How a game that is over ended. Eating the last dot wins, whatever else happens in that turn.

outcome(Outcome) :-
    state(score{status: Status, dots_left: Left}),
    (   Status == running
    ->  Outcome = move_limit
    ;   Left =< 0
    ->  Outcome = won
    ;   Outcome = Status
    ).
