load_behaviour(bazooka).

scene :-
    spot(X, Y), options(Options), bazooka(create, Id, b, X, Y, Options), in_hand(Id),
    options(Second), bazooka(create, b, rnd(1, 7), 1, Second),
    item(Third, b, [use_rule(bazooka)]), options(Last), maybe(bazooka(init, Third, Last)).

options(Options) :-
    randomBetween(0, 5, Rounds), any(Radius, [1, 1, 2]), randomBetween(1, 3, Speed),
    some(Options, [ammo(Rounds), power(Radius), speed(Speed)]).
