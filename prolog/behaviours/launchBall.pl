:- module(launchBall, [launchBall/1, launchBall/3, launchBall/5]).

/** <module> A ball to throw, and a supplier of them
*/

:- use_module(library(apply), [include/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../game/directions', [side/3]).
:- use_module('../game/entities').
:- use_module('../game/lifecycle', [destroy/1, put_down/3]).
:- use_module('../game/records').
:- use_module(mechanisms/behaviour_setup, [configure/2]).
:- use_module(mechanisms/looking, [ahead/6, embedded/1]).
:- use_module(mechanisms/memory).
:- use_module(mechanisms/things, [spawn_overseer/3, spawn_tool/7]).

% A ball remembers ball(Direction), which is `here` until it is thrown, and perhaps `burst`.
:- layout(supplier, [at_once, left, x, y]).

launchBall(init, Id, _Options) :-
    configure(launchBall,
              ( remember(Id, ball(here)),
                balls_in_play(Others),
                remember_for_game(balls([Id|Others]))
              )).

launchBall(autoBallCreator, AtOnce, Total, X, Y) =>
    configure(launchBall,
              ( \+ recall_for_game(supplier, _),
                integer(AtOnce),
                integer(Total),
                spawn_overseer([name(autoBallCreator), description(supplier), solid(false),
                                static(true)], supply, _),
                fields(Supplier, supplier{at_once: AtOnce, left: Total, x: X, y: Y}),
                remember_for_game(Supplier)
              )).
launchBall(Id, _User, X, Y, How) =>
    (   recall(Id, ball, _, Ball),
        side(How, _, _)
    ->  put_down(Ball, X, Y),
        set_active(Ball, true),
        remember(Id, ball(How))
    ;   forget(Id, ball),
        forget(Id, burst)
    ).

launchBall(Id) :-
    entity(Id, Ball),
    location(Ball, X, Y),
    occupants(X, Y, Occupants),
    (   (   recall(Id, burst, _)
        ;   member(Other, Occupants),
            fields(Other, entity{type: mortal})
        )
    ->  destroy(Ball)
    ;   recall(Id, ball, ball(Direction)),
        fly(Id, Ball, X, Y, Direction)
    ).

fly(Id, Ball, X, Y, Direction) :-
    (   embedded(Ball)
    ->  remember(Id, burst)
    ;   ahead(X, Y, Direction, 1, NextX, NextY),
        relocate(Ball, NextX, NextY)
    ).

balls_in_play(Ids) :-
    (   recall_for_game(balls, balls(Known))
    ->  include(in_play, Known, Ids)
    ;   Ids = []
    ).

in_play(Id) :-
    recall(Id, ball, _, Ball),
    exists(Ball).

% A negative total never reaches 0.
supply(Id) :-
    recall_for_game(supplier, Supplier),
    (   fields(Supplier, supplier{left: 0})
    ->  entity(Id, Entity),
        set_active(Entity, false)
    ;   replenish(Supplier)
    ).

replenish(Supplier) :-
    fields(Supplier, supplier{at_once: AtOnce, left: Left, x: X, y: Y}),
    balls_in_play(Balls),
    length(Balls, InPlay),
    InPlay < AtOnce,
    spawn_tool(ball, o, attribs(bold, cyan, default), X, Y, launchBall, Ball),
    launchBall(init, Ball, []),
    Fewer is Left - 1,
    update(Supplier, supplier{left: Fewer}).
