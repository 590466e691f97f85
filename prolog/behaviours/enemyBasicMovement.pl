:- module(enemyBasicMovement, [enemyBasicMovement/1, enemyBasicMovement/4]).

/** <module> Patrols back and forth, resting for a turn at each end
*/

:- use_module('../game/action_queue', [enqueue/2]).
:- use_module('../game/directions', [opposite/2]).
:- use_module('../game/records').
:- use_module(mechanisms/behaviour_setup, [configure/2]).
:- use_module(mechanisms/looking, [way_open/3]).
:- use_module(mechanisms/memory, [recall/4, remember/2]).

:- layout(patrol, [heading, limits]).

enemyBasicMovement(init, Id, Axis, Limits) :-
    configure(enemyBasicMovement,
              ( Axis = Heading-Back,
                opposite(Heading, Back),
                is_list(Limits),
                fields(Patrol, patrol{heading: Heading, limits: Limits}),
                remember(Id, Patrol)
              )).

enemyBasicMovement(Id) :-
    recall(Id, patrol, Patrol, Entity),
    fields(Patrol, patrol{heading: Heading, limits: Limits}),
    (   way_open(Entity, Heading, Limits)
    ->  enqueue(Entity, move(Heading))
    ;   opposite(Heading, Back),
        update(Patrol, patrol{heading: Back})
    ).
