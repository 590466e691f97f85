:- module(trial,
          [ prepare_trials/1,
            start_trial/3,
            trial_turn/2,
            reseed_trial/1,
            trial_fault/1,
            scene/1,
            maze_program/1
          ]).

/** <module> Games for machine learners, which play millions of turns

The rules are those of any other game. Only the interface is lean: an action is an index into a list
given beforehand, and the answer to a turn is a _glimpse_, -(View, X, Y, Eaten, Status).

View packs nine symbols of six bits: the 3x3 sensor row by row from the lowest bits, with what the
player holds in the centre. A symbol stands for an appearance. Its top three bits are its kind, and
the rest tell apart the first eight appearances of that kind. Status is 0 while the game runs, 1 if
it was won, 2 if it was lost, and 3 if the maze's code raised an exception.
*/

:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2, nth0/3]).
:- use_module(game/chance, [drew_by_chance/0, reseed/2]).
:- use_module(game/entities, [board_entities/1, held/2, occupants/3]).
:- use_module(game/grid, [rows/1, wall/1]).
:- use_module(game/lifecycle, [player/1]).
:- use_module(game/properties, [look/2, static_object/1]).
:- use_module(game/records).
:- use_module(game/score, [counter/2, outcome/1]).
:- use_module(game/sight, [glance_at/4]).
:- use_module(game/tape, [json_value/2]).
:- use_module(game/turn).
:- use_module(maze/maze_loader, [set_up_maze/0]).
:- use_module(program/faults, [fault/5]).
:- use_module(program/limits, [now_running/1, within_budget/2]).
:- use_module(program/namespace, [own/2, own_goal/3]).
:- use_module(program/pane, [start_pane/0]).

:- meta_predicate glimpse_after(0, -).
:- dynamic action/2, known_symbol/2, last_ball/1.

%!  prepare_trials(+ActionTexts:list) is det.

prepare_trials(Texts) :-
    retractall(action(_, _)),
    retractall(known_symbol(_, _)),
    forall(( nth0(Index, Texts, Text), term_to_atom(Action, Text) ),
           assertz(action(Index, act(Action)))),
    assertz(known_symbol(' ', 0)),
    assertz(known_symbol('', 0)).

%!  start_trial(+Seed, +Actions:list(integer), -Glimpse) is det.
%
%   Starts a game and repeats Actions, which must have been played before with this seed.

start_trial(Seed, Actions, Glimpse) :-
    start_world(Seed, -1, false, ['', ' ']),
    start_pane,
    now_running(maze),
    glimpse_after(( within_budget(maze_turn, set_up_maze), repeat_turns(Actions) ), Glimpse).

repeat_turns([]).
repeat_turns([Action|Actions]) :-
    turn(Action),
    repeat_turns(Actions).

%!  trial_turn(+Action:integer, -Glimpse) is det.

trial_turn(Action, Glimpse) :-
    glimpse_after(within_budget(maze_turn, turn(Action)), Glimpse).

turn(Action) :-
    action(Action, Decision),
    open_turn,
    play_turn(Decision),
    !.

%!  reseed_trial(+Seed) is det.
%
%   Changes the luck of the rest of the game.

reseed_trial(Seed) :-
    reseed(maze, Seed).

glimpse_after(Goal, -(View, X, Y, Eaten, Status)) :-
    catch(( Goal, status(Status) ), Ball, ( keep_ball(Ball), Status = 3 )),
    player(Player),
    fields(Player, entity{x: AnyX, y: AnyY}),
    counter(dots_eaten, AnyEaten),
    view(Player, AnyX, AnyY, View),
    bounded(AnyX, X), bounded(AnyY, Y), bounded(AnyEaten, Eaten),
    !.

% A maze may set any integer, and learners compute with machine words.
bounded(Number, Bounded) :-
    Bounded is max(-0xffffff, min(Number, 0xffffff)).

status(Status) :-
    (   \+ game_over
    ->  Status = 0
    ;   outcome(won)
    ->  Status = 1
    ;   Status = 2
    ).

keep_ball(Ball) :-
    retractall(last_ball(_)),
    assertz(last_ball(Ball)).

%!  trial_fault(-Finding:dict) is semidet.
%
%   What was wrong in the last game that ended with status 3.

trial_fault(_{file: maze, code: Code, details: Details}) :-
    last_ball(Ball),
    fault(maze, Ball, _, Code, Details).

view(Player, X, Y, View) :-
    Left is X - 1, Right is X + 1, Up is Y - 1, Down is Y + 1,
    symbol_at(Player, Left, Up, A),   symbol_at(Player, X, Up, B),   symbol_at(Player, Right, Up, C),
    symbol_at(Player, Left, Y, D),    held_symbol(Player, E),        symbol_at(Player, Right, Y, F),
    symbol_at(Player, Left, Down, G), symbol_at(Player, X, Down, H), symbol_at(Player, Right, Down, I),
    View is A \/ B << 6 \/ C << 12 \/ D << 18 \/ E << 24 \/ F << 30 \/ G << 36 \/ H << 42 \/ I << 48.

symbol_at(Player, X, Y, Symbol) :-
    (   glance_at(Player, X, Y, Look)
    ->  (   known_symbol(Look, Known)
        ->  Symbol = Known
        ;   look_kind(Look, X, Y, Kind),
            new_symbol(Look, Kind, Symbol)
        )
    ;   kind_number(wall, Wall),   % beyond the grid, where there is nothing to see or to win
        Symbol is Wall << 3
    ).

held_symbol(Player, Symbol) :-
    (   held(Player, Object)
    ->  look(Object, Look),
        (   known_symbol(Look, Known)
        ->  Symbol = Known
        ;   new_symbol(Look, tool, Symbol)
        )
    ;   Symbol = 0
    ).

new_symbol(Look, Kind, Symbol) :-
    kind_number(Kind, Number),
    aggregate_all(count, ( known_symbol(_, Other), Other >> 3 =:= Number ), Count),
    Symbol is Number << 3 \/ min(Count, 7),
    assertz(known_symbol(Look, Symbol)).

kind_number(floor,    0).
kind_number(wall,     1).
kind_number(dot,      2).
kind_number(threat,   3).
kind_number(tool,     4).
kind_number(fixture,  5).

look_kind(Look, X, Y, Kind) :-
    (   Look == '.'
    ->  Kind = dot
    ;   wall(Look)
    ->  Kind = wall
    ;   occupants(X, Y, Occupants),
        member(Entity, Occupants),
        look(Entity, Look)
    ->  entity_kind(Entity, Kind)
    ;   Kind = floor
    ).

entity_kind(Entity, Kind) :-
    fields(Entity, entity{type: Type}),
    (   Type == mortal
    ->  Kind = threat
    ;   Type == object,
        \+ static_object(Entity)
    ->  Kind = tool
    ;   Kind = fixture
    ).

%!  scene(-Scene:dict) is det.
%
%   The whole board, as a student sees it on the screen.

scene(_{rows: Rows, walls: Walls, things: Things, dots_total: Total, random: @(Random)}) :-
    rows(Contents),
    maplist(maplist(json_value), Contents, Rows),
    findall(Wall, ( wall(Content), json_value(Content, Wall) ), Walls),
    board_entities(Entities),
    findall(Thing, ( member(Entity, Entities), thing(Entity, Thing) ), Things),
    counter(dots_total, Total),
    (   drew_by_chance
    ->  Random = true
    ;   Random = false
    ).

thing(Entity, [Id, Look, Kind, X, Y, @(Solid), @(Active)]) :-
    fields(Entity, entity{id: Id, look: Appearance, x: X, y: Y, solid: Solid, active: Active}),
    Id \== 0,
    json_value(Appearance, Look),
    entity_kind(Entity, Name),
    kind_number(Name, Kind).

%!  maze_program(-Program:dict) is det.
%
%   The behaviours that the maze names, and how many rules of its own it has beside its set-up.

maze_program(_{behaviours: Behaviours, own_rules: Rules}) :-
    findall(Name, ( maze_clause(load_behaviour(Name), _), atom(Name) ), Names),
    sort(Names, Behaviours),
    aggregate_all(count, ( maze_clause(Head, Body), Body \== true, Head \== initMap ), Rules).

maze_clause(Head, Body) :-
    own(maze, Head),
    own_goal(maze, Head, Stored),
    clause(Stored, Body).
