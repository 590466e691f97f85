load_behaviour(combiner).
load_behaviour(automaticArcher).
load_behaviour(enemyBasicMovement).
load_behaviour(entitySequentialMovement).
load_behaviour(gunBasic).
load_behaviour(quantumJump).

scene :- hybrid, hybrid, gadget.

hybrid :-
    some(Rules, [automaticArcher, enemyBasicMovement, entitySequentialMovement, stroll, balk]),
    actor(Id, combiner(Rules)),
    side(Side), automaticArcher(init, Id, [@], Side, 5, [bullet_appearance(>)]),
    enemyBasicMovement(init, Id, left-right, ['#']),
    entitySequentialMovement(init, Id, [u, x, d], []).

gadget :-
    some(Rules, [gunBasic, quantumJump, beep, balk]),
    item(Id, y, [use_rule(combiner(Rules))]),
    gunBasic(init, Id, 3, [g, a], destroy), quantumJump(init, Id, 1, []),
    in_hand(Id).

balk(_) :- fail.
balk(_, _, _, _, _) :- fail.
beep(Id, User, X, Y, How) :- show(beep(Id, User, X, Y, How)).
