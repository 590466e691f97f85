:- module(session,
          [ prepare/0,
            load_maze/3,
            load_controller/5,
            play/4,
            reset/4,
            step/2,
            observe/1,
            replay/1,
            play_game/5,
            % For original/driver.pl, which plays its games on another engine
            empty_world/4,
            guard/2,
            result/3
          ]).

/** <module> The engine's interface, which Python calls through janus

One maze and one controller are loaded at a time, and any number of games are played with them.
play/4 is a whole game. reset/4, observe/1 and step/2 are a game whose actions come from outside.
All results are terms that janus can convert, and no exception of a program gets out.
*/

:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(controller).
:- use_module(game/directions, [side/3]).
:- use_module(game/lifecycle, [player/1]).
:- use_module(game/chance, [drew_by_chance/0]).
:- use_module(game/notes, [noted/4]).
:- use_module(game/score, [counter/2, outcome/1, penalise/2]).
:- use_module(game/sight, [glance/3, holding/2, ray/3]).
:- use_module(game/sounds, [hear/3]).
:- use_module(game/tape, [json_value/2, recorded_turns/1]).
:- use_module(game/turn).
:- use_module(hints/stumbles, [review_game/0, review_turn/1, start_review/0]).
:- use_module(maze/maze_loader).
:- use_module(program/faults, [fault/5]).
:- use_module(program/findings, [report/5, reported_error/0, take_findings/1]).
:- use_module(program/limits).
:- use_module(program/markers, [forget_marker/0]).
:- use_module(program/pane, [start_pane/0]).
:- use_module(program/program_loader, [try_directives/1]).

:- meta_predicate guard(0, -), play_game(+, +, +, 1, -).

%!  prepare is det.

prepare :-
    link_libraries,
    impose_limits,
    now_running(maze),
    empty_world(0, -1, false, []).

% Libraries load their dependencies at first use, which cannot be done behind the second wall.
link_libraries :-
    forall(( member(Library, [aggregate, apply, assoc, dif, error, heaps, lists, modules, nb_set,
                              occurs, ordsets, pairs, rbtrees, solution_sequences, sort, ugraphs]),
             '$c_current_predicate'(_, Library:Head)
           ),
           ignore(predicate_property(Library:Head, defined))).

%!  load_maze(+Text, +Marked:boolean, -Findings) is det.
%!  load_controller(+Text, +Rule, +Bans, +Marked, -Findings) is det.
%
%   Marked says whether to locate errors, or for a controller may name a style of markers.pl.

load_maze(Text, Marked, Findings) :-
    style(Marked, Style),
    loading(maze, load_maze(Text, Style), Findings).

load_controller(Text, Rule, Bans, Marked, Findings) :-
    style(Marked, Style),
    loading(controller, check_controller(Text, Rule, Bans, Style), Findings).

style(@(false), Style) => Style = plain.
style(@(true), Style)  => Style = locate.
style(Named, Style)    => Style = Named.

check_controller(Text, Rule, Bans, Style) :-
    load_controller(Text, Rule, Bans, Style),
    (   reported_error
    ->  true
    ;   empty_world(0, -1, false, []),
        start_pilot,
        try_directives(controller)
    ).

loading(Role, Goal, Findings) :-
    now_running(Role),
    forget_cpu_ticks,
    catch(\+ \+ Goal, Ball,
          ( fault(Role, Ball, _, Code, Details), report(error, Role, Code, @(none), Details) )),
    take_findings(Findings).

%!  play(+Seed, +MaxMoves, +Record, -Result:dict) is det.
%
%   MaxMoves must be positive.

play(Seed, MaxMoves, @(Record), Result) :-
    play_game(Seed, MaxMoves, Record, decide, Fault),
    review_game,
    inferences_spent(Inferences),
    result(Fault, Inferences, Result).

%!  play_game(+Seed, +MaxMoves, +Record:boolean, :Decide, -Fault) is det.
%
%   Decide is decide/1, or the debugger's way of calling it. Fault is `none` or raised(Ball).

play_game(Seed, MaxMoves, Record, Decide, Fault) :-
    transparent_looks(Transparent),
    empty_world(Seed, MaxMoves, Record, Transparent),
    start_pilot,
    start_review,
    guard(( restart_controller,
            start_maze,
            initialise_controller,
            play_turns(Decide)
          ), Fault).

play_turns(Decide) :-
    (   game_over
    ->  true
    ;   open_turn,
        call(Decide, Decision),
        review_turn(Decision),
        within_budget(maze_turn, play_turn(Decision)),
        play_turns(Decide)
    ).

empty_world(Seed, MaxMoves, Record, Transparent) :-
    start_world(Seed, MaxMoves, Record, Transparent),
    start_pane,
    forget_marker,
    forget_cpu_ticks.

start_maze :-
    now_running(maze),
    within_budget(maze_turn, set_up_maze).

%!  reset(+Seed, +MaxMoves, +Record, -Result:dict) is det.
%!  step(+ActionText, -Result:dict) is det.
%
%   The outcome in Result is @(none) until the game is over. ActionText is @(none) to stand for a
%   controller that fails.

reset(Seed, MaxMoves, @(Record), Result) :-
    empty_world(Seed, MaxMoves, Record, ['', ' ']),
    guard(( start_maze, await_action ), Fault),
    result(Fault, 0, Result).

step(ActionText, Result) :-
    forget_cpu_ticks,
    guard(( now_running(controller),
            read_decision(ActionText, Decision),
            now_running(maze),
            within_budget(maze_turn, play_turn(Decision)),
            await_action
          ), Fault),
    result(Fault, 0, Result).

read_decision(@(none), Decision) =>
    penalise(rule_failures, no_rule),
    Decision = pass.
read_decision(ActionText, Decision) =>
    term_to_atom(Action, ActionText),
    decision(Action, Decision).

await_action :-
    (   game_over
    ->  true
    ;   open_turn
    ).

%!  observe(-Observation:dict) is det.
%
%   All that the player's sensors give.

observe(_{near: Near, rays: Rays, holding: Holding, sounds: Sounds}) :-
    player(Player),
    maplist(glances(Player),
            [here, up, down, left, right, up-left, up-right, down-left, down-right], Glances),
    dict_pairs(Near, _, Glances),
    findall(Direction-Values, ( side(Direction, _, _), ray_values(Player, Direction, Values) ),
            Lines),
    dict_pairs(Rays, _, Lines),
    held_values(Player, Holding),
    findall(Values,
            ( hear(Player, normal, msg(Name, Type, Text)),
              maplist(json_value, [Name, Type, Text], Values)
            ),
            Sounds).

glances(Player, Direction, Key-Values) :-
    term_to_atom(Direction, Key),
    findall(Value, ( glance(Player, Direction, What), json_value(What, Value) ), Values).

ray_values(Player, Direction, Values) :-
    (   ray(Player, Direction, Whats)
    ->  maplist(json_value, Whats, Values)
    ;   Values = @(none)
    ).

held_values(Player, Holding) :-
    (   holding(Player, appearance(Look))
    ->  json_value(Look, LookValue),
        (   holding(Player, name(Name))
        ->  json_value(Name, NameValue)
        ;   NameValue = @(none)
        ),
        Holding = _{appearance: LookValue, name: NameValue}
    ;   Holding = @(none)
    ).

%!  replay(-Replay:dict) is det.

replay(_{version: 1, dots_total: Total, turns: Turns}) :-
    counter(dots_total, Total),
    recorded_turns(Turns).

guard(Goal, Fault) :-
    catch(( Goal, Fault = none ), Ball, Fault = raised(Ball)),
    !.

result(Fault, Inferences, Result) :-
    findall(Name-Value,
            ( counter(Name, Value), \+ memberchk(Name, [dots_left, max_moves]) ),
            Counters),
    findall(_{file: Role, code: Code, offset: Offset, details: Details},
            noted(Role, Code, Offset, Details),
            Hints),
    (   drew_by_chance
    ->  Random = true
    ;   Random = false
    ),
    ending(Fault, Outcome, Error),
    dict_pairs(Result, _, [ outcome-Outcome, error-Error, hints-Hints, inferences-Inferences,
                            random-(@(Random))
                          | Counters
                          ]).

ending(none, Outcome, @(none)) :-
    (   game_over
    ->  outcome(Outcome)
    ;   Outcome = @(none)
    ).
ending(raised(Ball), Outcome, _{file: Role, code: Code, details: Details}) :-
    running_role(Role),
    fault(Role, Ball, Outcome, Code, Details).
