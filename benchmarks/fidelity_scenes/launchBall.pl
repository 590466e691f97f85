load_behaviour(launchBall).

scene :- ball(Ball), maybe(in_hand(Ball)), maybe(ball(_)), supplier, maybe(supplier).

ball(Id) :-
    any(Solid, [false, false, true]),
    any(State, [inactive, active]),
    make(Id, o, object, State, launchBall, [use_rule(launchBall), solid(Solid)]),
    (   any(no, [yes, yes, yes, yes, no]) -> true ; launchBall(init, Id, []) ).

supplier :-
    randomBetween(0, 6, AtOnce), any(Total, [-1, -1, 0, 2, 6]),
    launchBall(autoBallCreator, AtOnce, Total, rnd(1, 7), rnd(1, 5)).
