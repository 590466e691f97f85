load_behaviour(quantumJump).

scene :- device(Id), in_hand(Id), times(8, device(_)).

device(Id) :-
    item(Id, 'Q', [use_rule(quantumJump)]),
    randomBetween(0, 4, Cells),
    quantumJump(init, Id, Cells, []).
