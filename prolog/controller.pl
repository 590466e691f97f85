:- module(controller,
          [ load_controller/4,
            transparent_looks/1,
            start_pilot/0,
            restart_controller/0,
            initialise_controller/0,
            decide/1,
            decision/2,
            relax_budgets/0,
            inferences_spent/1
          ]).

/** <module> The student's side of the game: how a controller is loaded, and asked for its action

There are two dialects. In the `current` one the game calls do(Action). In the `older` one it
calls a rule of arity 0, which chooses by calling doAction(Action).
*/

:- use_module(library(lists), [member/2]).
:- use_module(game/directions, [side/3]).
:- use_module(game/notes, [note_choice/2]).
:- use_module(game/records).
:- use_module(game/score, [counter/2, penalise/2]).
:- use_module(game/tape, [brief_text/2, record/1, unicode_text/2]).
:- use_module(hints/review, [expect_rule/1]).
:- use_module(program/bans, [set_bans/1]).
:- use_module(program/findings, [report/5, reported_error/0]).
:- use_module(program/limits, [limit/2, now_running/1, within_budget/2]).
:- use_module(program/namespace, [own/2, own_goal/3]).
:- use_module(program/program_loader, [load_program/4, restart_program/1]).
:- use_module(sensors, [sensor/2]).

:- multifile compiler:vocabulary/3.
:- public choose/1.

% `chosen` is the older dialect's latest doAction/1, as act(Action), or else `pass`.
:- layout(pilot, [dialect, rule, spent, budget, turn_limit, chosen]).

% The loaded controller. The entry point and the hook are closures.
:- dynamic dialect/1, entry_point/1, init_hook/1.

%!  load_controller(+Text, +Rule:atom, +Bans:list, +Style) is det.
%
%   What is wrong is left in findings.pl.

load_controller(Text, Rule, Bans, Style) :-
    (   Rule == do
    ->  Dialect = current
    ;   Dialect = older
    ),
    retractall(dialect(_)),
    retractall(entry_point(_)),
    retractall(init_hook(_)),
    assertz(dialect(Dialect)),
    set_bans(Bans),
    expect_rule(Rule),
    imports(Dialect, Imports),
    load_program(controller, Text, Imports, Style),
    (   reported_error
    ->  true
    ;   find_entry_point(Dialect, Rule)
    ).

imports(Dialect, [ Own, see/3, havingObject/0, havingObject/1, write/1, writeln/1, nl/0,
                   play/2, play/3, play/4, replay/2
                 ]) :-
    (   Dialect == current
    ->  Own = hear/2
    ;   Own = doAction/1
    ).

find_entry_point(Dialect, Rule) :-
    (   (   Dialect == current
        ->  own(controller, do(_))
        ;   own(controller, Rule)
        )
    ->  own_goal(controller, Rule, Closure),
        assertz(entry_point(Closure)),
        find_init_hook(Dialect, Rule)
    ;   own(controller, map(_)),
        own(controller, initMap)
    ->  report(error, controller, is_a_maze, @(none), _{})
    ;   findall(Name, ( own(controller, Head), atom(Head), brief_text(Head, Name) ), Names),
        atomic_list_concat(Names, ', ', Rules),
        missing_rule_code(Dialect, Names, Code),
        report(error, controller, Code, @(none), _{rule: Rule, rules: Rules})
    ).

missing_rule_code(current, [], Code) => Code = missing_do.
missing_rule_code(current, _, Code)  => Code = missing_do_has_rules.
missing_rule_code(older, _, Code)    => Code = missing_rule.

find_init_hook(Dialect, Rule) :-
    Hook =.. [Rule, init],
    (   Dialect == older,
        own(controller, Hook)
    ->  own_goal(controller, Hook, Goal),
        assertz(init_hook(Goal))
    ;   true
    ).

%!  transparent_looks(-Looks) is det.
%
%   The appearances that rays pass over, which the dialects' engines disagreed on.

transparent_looks(Looks) :-
    (   dialect(older)
    ->  Looks = ['']
    ;   Looks = ['', ' ']
    ).

compiler:vocabulary(controller, Goal, Safe) :-
    sensor(Goal, Safe).
compiler:vocabulary(controller, doAction(Action), controller:choose(Action)) :-
    dialect(older).
% A harmless part of the engine that real controllers call.
compiler:vocabulary(controller, randomBetween(Low, High, Number),
                    guarded_arithmetic:random_between(controller, Low, High, Number)).

choose(Given) :-
    copy_term_nat(Given, Copy),
    duplicate_term(Copy, Action),
    update(pilot{chosen: act(Action)}).

%!  start_pilot is det.
%
%   Nothing spent and nothing chosen.

start_pilot :-
    dialect(Dialect),
    entry_point(Rule),
    counter(max_moves, MaxMoves),
    limit(controller_game, Usual),
    limit(long_game, Long),
    Budget is max(Usual, Usual * MaxMoves // Long),
    start(pilot{dialect: Dialect, rule: Rule, spent: 0, budget: Budget,
                turn_limit: controller_turn, chosen: pass}).

%!  relax_budgets is det.
%
%   Makes room in the next turn for markers, whose inferences are not the controller's.

relax_budgets :-
    update(pilot{spent: 0, turn_limit: marked_turn}).

%!  restart_controller is det.
%
%   Runs its directives, before there is a maze to look at.

restart_controller :-
    now_running(controller),
    within_budget(controller_turn, restart_program(controller)).

%!  initialise_controller is det.
%
%   Calls the older dialect's Rule(init), if a clause has that head.

initialise_controller :-
    (   init_hook(Goal),
        \+ \+ clause(Goal, _),
        \+ spend(Goal)
    ->  penalise(rule_failures, no_rule)
    ;   true
    ).

%!  decide(-Decision) is det.
%
%   Asks the controller for this turn's act(Action), or `pass`.

decide(Decision) :-
    state(pilot{dialect: Dialect, rule: Rule}),
    decide(Dialect, Rule, Decision),
    now_running(maze).

decide(current, Rule, Decision) :-
    (   spend(call(Rule, Action))
    ->  decision(Action, Decision)
    ;   penalise(rule_failures, no_rule),
        Decision = pass
    ).
decide(older, Rule, Decision) :-
    (   spend(Rule)
    ->  true
    ;   penalise(rule_failures, no_rule)
    ),
    state(pilot{chosen: Chosen}),
    update(pilot{chosen: pass}),
    (   Chosen = act(Action)
    ->  older_decision(Action, Decision)
    ;   Decision = pass
    ).

older_decision(Action, Decision), var(Action) =>
    decision(move(_), Decision).
older_decision(Action, Decision), memberchk(Action, [say(_), use(_, _)]) =>
    record_action(Action),
    Decision = act(not_in_this_dialect).
older_decision(Action, Decision) =>
    decision(Action, Decision).

spend(Goal) :-
    now_running(controller),
    state(pilot{spent: Earlier, budget: Budget, turn_limit: TurnLimit}),
    statistics(inferences, Before),
    (   within_budget(TurnLimit, Goal)
    ->  Succeeded = true
    ;   Succeeded = false
    ),
    statistics(inferences, After),
    Spent is Earlier + After - Before,
    update(pilot{spent: Spent}),
    (   Spent > Budget
    ->  throw(stop(game_inferences))
    ;   Succeeded == true
    ).

%!  inferences_spent(-Inferences) is det.

inferences_spent(Inferences) :-
    state(pilot{spent: Inferences}).

%!  decision(?Action, -Decision) is det.
%
%   Records the action, after refusing those that the rules have no meaning for.

decision(Action, Decision) :-
    (   nonvar(Action),
        Action = move(Direction),
        atom(Direction),
        move_event(Direction, Event)
    ->  record(Event),
        Decision = act(move(Direction))
    ;   copy_term_nat(Action, Copy),
        check_action(Copy),
        record_action(Copy),
        Decision = act(Copy)
    ).

move_event(left,  act('move(left)')).
move_event(right, act('move(right)')).
move_event(up,    act('move(up)')).
move_event(down,  act('move(down)')).
move_event(none,  act('move(none)')).

record_action(Action) :-
    brief_text(Action, Text),
    record(act(Text)).

check_action(Action), var(Action) =>
    throw(stop(wrong(unbound_action, _{}))).
check_action(say(Text)), atomic(Text) =>
    unicode_text(Text, _).
check_action(say(Text)) =>
    throw(stop(wrong(bad_say, _{found: Text}))).
check_action(use(Spell, Direction)), \+ atom(Spell), \+ \+ side(Direction, _, _) =>
    throw(stop(wrong(bad_spell, _{found: Spell}))).
check_action(Action) =>
    (   member(Aimed, [move(Direction), get(Direction), drop(Direction), use(Direction),
                       use(_, Direction)]),
        Action = Aimed,
        var(Direction)
    ->  brief_text(Action, Text),
        note_choice(unbound_direction, _{action: Text})
    ;   true
    ).
