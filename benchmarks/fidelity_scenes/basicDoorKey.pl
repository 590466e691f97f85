load_behaviour(basicDoorKey).

scene :-
    item(A, k, [use_rule(basicDoorKey)]), item(B, j, [use_rule(basicDoorKey)]),
    maybe(in_hand(A)),
    times(5, door([A, B])).

door(AllKeys) :-
    any(Static, [true, true, false]),
    item(Door, '|', [solid(true), static(Static)]),
    lock(Door, AllKeys),
    maybe(lock(Door, AllKeys)).

lock(Door, [Key|Others]) :-
    some(Keys, [Key|Others]),
    some(Goals, ['pl-man':destroyGameEntity(Door), 'pl-man':destroyGameEntity(Key), fail,
                 'pl-man':randomBetween(1, 9, N), 'pl-man':show(opened(N))]),
    basicDoorKey(init, Door, Goals, Keys).
