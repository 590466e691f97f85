:- module(driver,
          [ load_original/0,
            play_original/5,
            confirm/5
          ]).

/** <module> Games on the original PLMan 2020

The original is a black box, used through what it offers to controllers and mazes: play/4, the
sensors and the maze API. It calls user:do/1 in each turn, and that asks the controller, which is
loaded behind our first wall as in any other game. A process can play one game.

A turn's Choice is choice(Decision, Failures): what controller.pl decided, and how many rule
failures that took. The older dialect can fail and yet act, or succeed and pass.
*/

:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module('../controller').
:- use_module('../game/chance', [seed_maze_stream/0]).
:- use_module('../game/score', [counter/2, finish/1]).
:- use_module('../game/tape', [record/1]).
:- use_module('../program/limits', [now_running/1, running_role/1]).
:- use_module('../session', [empty_world/4, guard/2, result/3]).
:- use_module(mirror, [mirror_counters/0, mirror_turn/0]).

% `chooser` is the closure that gives each turn's choice. `scripted` and `chosen` hold choices.
:- dynamic chooser/1, scripted/1, chosen/1.

%!  load_original is semidet.
%
%   Loads it from the working directory, as a controller would. Fails for an older release.

load_original :-
    use_module(user:'pl-man-game/main'),
    current_predicate(user:hear/2),
    % It ends the process when it finds fault with a maze.
    forall(member(Exit, [halt(_), abort]), wrap_predicate(system:Exit, driver, _, throw(halted))).

%!  play_original(+MazeFile, +Seed, +MaxMoves, +Record, -Result:dict) is det.
%
%   As session:play/4, for the controller that is loaded. `choices` in Result is for confirm/5.

play_original(MazeFile, Seed, MaxMoves, @(Record), Result) :-
    empty_world(Seed, MaxMoves, Record, []),
    start_pilot,
    guard(( restart_controller, run(ask_controller, MazeFile, Seed, MaxMoves) ), Fault),
    (   Fault \== none,
        chooser(_),
        running_role(controller)
    ->  mirror_counters
    ;   true
    ),
    inferences_spent(Inferences),
    result(Fault, Inferences, Usual),
    findall(Text, ( chosen(Choice), format(string(Text), '~k', [Choice]) ), Choices),
    put_dict(choices, Usual, Choices, Result).

%!  confirm(+MazeFile, +Seed, +MaxMoves, +Choices:list, -Result:dict) is det.
%
%   Plays those choices, with no controller.

confirm(MazeFile, Seed, MaxMoves, Texts, Result) :-
    empty_world(Seed, MaxMoves, false, []),
    forall(( member(Text, Texts), term_string(Choice, Text) ), assertz(scripted(Choice))),
    guard(run(follow_script, MazeFile, Seed, MaxMoves), Fault),
    result(Fault, 0, Result).

run(Chooser, MazeFile, Seed, MaxMoves) :-
    assertz(chooser(Chooser)),
    now_running(maze),
    set_random(seed(Seed)),
    random_property(state(Fresh)),
    (   catch(user:play(MazeFile, do, 0, [drawing(false), max_moves(MaxMoves)]), halted, fail)
    ->  true
    ;   throw(stop(wrong(original_refused, _{})))
    ),
    (   random_property(state(Fresh))
    ->  true
    ;   seed_maze_stream                % so that the game counts as one of chance
    ),
    mirror_counters,
    mirror_turn,
    mirror_ending.

% The original only knows that a game is finished, and not why.
mirror_ending :-
    (   'pl-man':playerStats(get(game_status, running))
    ->  true
    ;   chosen(choice(act(endGame), _))
    ->  finish(gave_up)
    ;   'pl-man':entityLocation(0, X, Y, _),
        'pl-man':entityLocation(Id, X, Y, _),
        'pl-man':entityType(Id, mortal)
    ->  finish(dead)
    ;   finish(ended_by_maze)
    ).

user:do(Action) :-
    mirror_turn,
    chooser(Chooser),
    call(Chooser, Choice),
    !,
    assertz(chosen(Choice)),
    carry_out(Choice, Action).

% Failing is the only way to pass, and the original counts it.
carry_out(choice(act(Action), Failures), Action) :-
    count_failures(Failures).
carry_out(choice(pass, Failures), _) :-
    Uncounted is Failures - 1,
    count_failures(Uncounted),
    fail.

count_failures(0)    => true.
count_failures(More) => 'pl-man':playerStats(add(fails, More)).

% Real mazes name use rules that they never define. Using such an object is an erroneous action
% in our engine, and would crash the original.
:- multifile user:exception/3.

user:exception(undefined_predicate, Module:Rule/5, retry) :-
    chooser(_),
    'pl-man':isObjectGot(Id),
    'pl-man':dynamicProperties(get(Id, use_rule(Rule))),
    dynamic(Module:Rule/5).

follow_script(Choice) :-
    retract(scripted(Choice)).

ask_controller(choice(Decision, Failures)) :-
    counter(rule_failures, Before),
    (   chosen(_)
    ->  true
    ;   initialise_controller
    ),
    record(turn),
    decide(Given),
    counter(rule_failures, After),
    Failures is After - Before,
    harmless(Given, Decision),
    (   Decision = act(say(Said))
    ->  atom_string(Said, Text),
        record(say(0, Text))
    ;   true
    ).

% The original is handed no term of a controller's making but a documented action.
harmless(pass, pass).
harmless(act(Given), act(Action)) :-
    (   memberchk(Given, [move(_), get(_), drop(_), use(_), use(_, _), say(_), endGame]),
        Given =.. [Name|Arguments],
        maplist(plain_argument, Arguments, Plain)
    ->  Action =.. [Name|Plain]
    ;   Action = unknown_action
    ).

plain_argument(Given, Plain) :-
    (   ( atom(Given) ; string(Given) ),
        sub_atom(Given, 0, 1000, _, Start),
        \+ atom_length(Given, 1000)
    ->  Plain = Start
    ;   \+ compound(Given),
        Plain = Given
    ).
