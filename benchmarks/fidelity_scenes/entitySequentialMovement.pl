load_behaviour(entitySequentialMovement).

scene :- times(3, walker).

walker :-
    actor(Id, entitySequentialMovement),
    randomBetween(0, 6, Length),
    findall(Step, ( between(1, Length, _), step(Step) ), Steps),
    some(Options, [no_repeat_moves, no_cycle]),
    entitySequentialMovement(init, Id, Steps, Options).

step(Step) :-
    any(Step, [u, d, l, r, n, u, d, l, r, up, down, left, right, none, x, rnd, random, x([u, d]),
               rand([l, r, none]), x([n, rand([u, x])]), x([l]), sideways]).
