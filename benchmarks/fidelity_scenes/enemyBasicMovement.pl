load_behaviour(enemyBasicMovement).

scene :- times(3, patroller).

patroller :-
    actor(Id, enemyBasicMovement),
    any(Axis, [left-right, right-left, up-down, down-up]),
    some(Limits, ['.', ' ', a, 'B', 'D', @, g]),
    any(Walls, [['#'], ['#'], ['#'], []]),
    append(Walls, Limits, All),
    enemyBasicMovement(init, Id, Axis, All).
