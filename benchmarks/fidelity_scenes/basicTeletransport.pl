load_behaviour(basicTeletransport).

scene :- times(4, teleporter), times(3, bystander(7)).

teleporter :-
    actor(Id, basicTeletransport),
    spot(X1, Y1), spot(X2, Y2),
    some(Users, [g, a, p, c, n, h, 'B']), some(Options, [viceversa]),
    basicTeletransport(init, Id, from(X1, Y1), to(X2, Y2), [@|Users], Options).
