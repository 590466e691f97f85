:- module(entitySequentialMovement, [entitySequentialMovement/1, entitySequentialMovement/4]).

/** <module> Follows a script of steps, by default retrying one that was blocked
*/

:- use_module('../game/action_queue', [enqueue/2]).
:- use_module('../game/chance', [pick/3]).
:- use_module('../game/entities', [location/3]).
:- use_module('../game/records').
:- use_module(mechanisms/behaviour_setup, [configure/2]).
:- use_module(mechanisms/memory, [forget/2, recall/4, remember/2]).

% `last` numbers the item queued last, at `x`,`y`. It is 0 at first.
:- layout(script, [items, options, last, x, y]).

entitySequentialMovement(init, Id, Steps, Options) :-
    configure(entitySequentialMovement,
              ( is_list(Steps),
                is_list(Options),
                compound_name_arguments(Items, items, Steps),
                fields(Script, script{items: Items, options: Options, last: 0, x: none, y: none}),
                remember(Id, Script)
              )).

entitySequentialMovement(Id) :-
    recall(Id, script, Script, Entity),
    location(Entity, X, Y),
    fields(Script, script{items: Items, options: Options}),
    compound_name_arity(Items, _, Length),
    due_item(Script, X, Y, Length, Number),
    (   arg(Number, Items, Item),
        direction(Item, Direction)
    ->  enqueue(Entity, move(Direction)),
        update(Script, script{last: Number, x: X, y: Y}),
        (   Number =:= Length,
            memberchk(no_cycle, Options)
        ->  forget(Id, script)
        ;   true
        )
    ;   forget(Id, script)
    ).

% Testing whether a random item was a rest draws a number, as it does in the original.
due_item(Script, X, Y, Length, Number) :-
    fields(Script, script{items: Items, options: Options, last: Last}),
    (   fields(Script, script{x: X, y: Y}),
        \+ memberchk(no_repeat_moves, Options),
        arg(Last, Items, Item),
        direction(Item, Direction),
        Direction \== none
    ->  Number = Last
    ;   Last < Length
    ->  Number is Last + 1
    ;   Number = 1
    ).

direction(Item, Direction) :-
    nonvar(Item),
    (   step(Item, Step)
    ->  Direction = Step
    ;   choices(Item, Choices),
        pick(maze, Choices, Picked),
        direction(Picked, Direction)
    ).

step(u, up).     step(up, up).
step(d, down).   step(down, down).
step(l, left).   step(left, left).
step(r, right).  step(right, right).
step(n, none).   step(none, none).

choices(x,             [u, d, l, r, n]).
choices(rnd,           [u, d, l, r, n]).
choices(random,        [u, d, l, r, n]).
choices(x(Choices),    Choices).
choices(rand(Choices), Choices).
