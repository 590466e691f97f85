:- module(enemyFollower, [enemyFollower/1, enemyFollower/5]).

/** <module> Steps towards a target that it can see
*/

:- use_module(library(lists), [member/2]).
:- use_module('../game/action_queue', [enqueue/2]).
:- use_module('../game/records').
:- use_module(mechanisms/behaviour_setup, [at_least/2, configure/2]).
:- use_module(mechanisms/looking, [in_sight/3]).
:- use_module(mechanisms/memory, [recall/4, remember/2]).

:- layout(follower, [targets, directions, delay, resting]).

enemyFollower(init, Id, Targets, Directions, Options) :-
    configure(enemyFollower,
              ( is_list(Targets),
                is_list(Directions),
                is_list(Options),
                (   memberchk(delay(Delay), Options)
                ->  at_least(1, Delay)
                ;   Delay = 0
                ),
                fields(Follower, follower{targets: Targets, directions: Directions,
                                          delay: Delay, resting: 0}),
                remember(Id, Follower)
              )).

enemyFollower(Id) :-
    recall(Id, follower, Follower, Entity),
    fields(Follower, follower{targets: Targets, directions: Directions,
                              delay: Delay, resting: Resting}),
    (   Resting > 0
    ->  Left is Resting - 1,
        update(Follower, follower{resting: Left})
    ;   member(Direction, Directions),
        in_sight(Entity, Direction, Targets)
    ->  enqueue(Entity, move(Direction)),
        update(Follower, follower{resting: Delay})
    ;   true
    ).
