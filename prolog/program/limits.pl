:- module(limits,
          [ limit/2,
            impose_limits/0,
            now_running/1,
            running_role/1,
            within_budget/2,
            watch_cpu/0,
            forget_cpu_ticks/0
          ]).

/** <module> What a program may spend

Inferences are counted, so that a verdict does not depend on the machine or its load. CPU time is
only a backstop against built-ins that are slow.
*/

:- use_module('../game/score', [counter/2]).

:- meta_predicate within_budget(+, 0).
:- dynamic caught_running/2.

%!  limit(?Name, ?Value) is nondet.

limit(controller_turn, 10 000 000).     % inferences, also for all of its directives
limit(controller_game, 200 000 000).    % inferences, for each `long_game` moves allowed
limit(marked_turn,     90 000 000).     % inferences, the debugger's included
limit(long_game,            1 250).
limit(maze_turn,       20 000 000).     % inferences, the engine's included, also for the set-up
limit(turn_output,         65 536).     % characters
limit(recorded_output,    262 144).     % characters that a replay keeps
limit(stack,          134 217 728).     % bytes
limit(integer_size,        65 536).     % bytes
limit(cpu_ticks,                7).     % in one turn

%!  impose_limits is det.
%
%   Sets the flags of this thread that the first wall relies on.

impose_limits :-
    limit(stack, Stack),
    limit(integer_size, IntegerSize),
    set_prolog_flag(stack_limit, Stack),
    set_prolog_flag(max_integer_size, IntegerSize),
    set_prolog_flag(quasi_quotations, false).   % reading one calls a goal

%!  now_running(+Role) is det.
%!  running_role(-Role) is det.
%
%   Whose fault it is if something goes wrong.

now_running(Role) :-
    nb_linkval(plman_running, Role).

running_role(Role) :-
    nb_getval(plman_running, Role).

%!  within_budget(+Limit, :Goal) is semidet.
%
%   As once/1.

within_budget(Name, Goal) :-
    limit(Name, Inferences),
    call_with_inference_limit(Goal, Inferences, Result),
    !,
    (   Result == inference_limit_exceeded
    ->  throw(stop(turn_inferences))
    ;   true
    ).

%!  watch_cpu is det.
%!  forget_cpu_ticks is det.
%
%   The sandbox sends SIGPROF after each second or so of CPU time. A program that is caught in the
%   same turn several times over is stopped.

watch_cpu :-
    on_signal(prof, _, cpu_tick).

forget_cpu_ticks :-
    retractall(caught_running(_, _)).

cpu_tick(_Signal) :-
    running_role(Role),
    counter(moves, Turn),
    assertz(caught_running(Turn, Role)),
    findall(Role, caught_running(Turn, Role), Ticks),
    (   limit(cpu_ticks, Limit),
        length(Ticks, Limit)
    ->  forget_cpu_ticks,
        throw(stop(time_limit))
    ;   true
    ).
