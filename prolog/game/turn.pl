:- module(turn,
          [ start_world/4,
            game_over/0,
            open_turn/0,
            play_turn/1
          ]).

/** <module> A turn of the game

Whoever plays calls open_turn/0, reads the sensors, and calls play_turn/1, until game_over/0.
*/

:- use_module(library(apply), [include/3]).
:- use_module(library(lists), [member/2]).
:- use_module(action_queue, [start_queue/0, take_queue/1, unqueue/2]).
:- use_module(actions, [perform/2]).
:- use_module(chance, [start_chance/1]).
:- use_module(entities).
:- use_module(grid, [start_grid/0]).
:- use_module(lifecycle, [player/1, spawn_player/0]).
:- use_module(notes, [clear_notes/0]).
:- use_module(records).
:- use_module(score, [finish/1, start_score/1]).
:- use_module(sight, [start_sight/1]).
:- use_module(sounds, [forget_sounds/1, say/2, start_sounds/0]).
:- use_module(tape, [record_turn/1, start_tape/1]).

%!  start_world(+Seed, +MaxMoves, +Record:boolean, +Transparent:list) is det.
%
%   A world with nothing in it but the player. MaxMoves is -1 for no limit.

start_world(Seed, MaxMoves, Record, Transparent) :-
    start_tape(Record),
    start_chance(Seed),
    start_score(MaxMoves),
    start_grid,
    start_entities,
    start_sight(Transparent),
    start_sounds,
    start_queue,
    clear_notes,
    spawn_player.

%!  game_over is semidet.
%
%   A limit of M moves allows M+1 turns, as in the original.

game_over :-
    state(score{status: Status, moves: Moves, max_moves: Limit}),
    (   Status \== running
    ->  true
    ;   Limit > 0,
        Moves > Limit
    ).

%!  open_turn is det.

open_turn :-
    state(score{moves: Moves}),
    record_turn(Moves),
    forget_sounds(player).

%!  play_turn(+Decision) is det.
%
%   Decision is act(Action) or `pass`.

play_turn(Decision) :-
    player(Player),
    (   Decision = act(say(Text))
    ->  ignore(say(Player, Text)),
        First = []
    ;   Decision = act(Action)
    ->  First = [Player-Action]
    ;   First = []
    ),
    forget_sounds(others),
    think,
    take_queue(Entries),
    run_entries(First, Player),
    run_entries(Entries, Player),
    close_turn(Player).

think :-
    active_entities(Entities),
    call_rules(Entities),
    carried_objects(Carried),
    (   Carried == []
    ->  true
    ;   include(active, Carried, Active),
        call_rules(Active)
    ).

active(Entity) :-
    fields(Entity, entity{active: true}).

call_rules([]).
call_rules([Entity|Entities]) :-
    fields(Entity, entity{id: Id, rule: Rule}),
    (   call(Rule, Id)
    ->  true
    ;   true
    ),
    call_rules(Entities).

run_entries([], _).
run_entries([Entity-Action|Entries], Player) :-
    fields(Entity, entity{id: Id, place: Place, type: Type}),
    (   Place == nowhere
    ->  true
    ;   state(queue{newest_first: Waiting}),
        (   Waiting == []
        ->  true
        ;   forall(unqueue(Id, Action), true)   % the original loses an equal, newer entry
        ),
        (   Type == mortal
        ->  check_death(Entity, Player),
            perform_if_running(Entity, Action),
            check_death(Entity, Player)
        ;   perform_if_running(Entity, Action)
        )
    ),
    run_entries(Entries, Player).

perform_if_running(Entity, Action) :-
    (   state(score{status: running})
    ->  perform(Entity, Action)
    ;   true
    ).

check_death(Mortal, Player) :-
    (   fields(Player, entity{x: X, y: Y}),
        fields(Mortal, entity{place: board, x: X, y: Y})
    ->  finish(dead)
    ;   true
    ).

close_turn(Player) :-
    state(score{moves: Before}),
    Moves is Before + 1,
    update(score{moves: Moves}),
    fields(Player, entity{x: X, y: Y}),
    occupants(X, Y, Occupants),
    (   Occupants = [_, _|_],
        member(Entity, Occupants),
        fields(Entity, entity{type: mortal})
    ->  finish(dead)
    ;   true
    ).
