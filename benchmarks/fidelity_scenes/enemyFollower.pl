load_behaviour(enemyFollower).

scene :- times(3, follower).

follower :-
    actor(Id, enemyFollower),
    some(Targets, [g, a, c, 'B', ' ']), some(Sides, [up, down, left, right]),
    any(Options, [[], [], [delay(0)], [delay(1)], [delay(3)]]),
    enemyFollower(init, Id, [@|Targets], Sides, Options).
