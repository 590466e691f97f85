load_behaviour(automaticArcher).

scene :- times(2, archer), maybe(loose_arrow).

archer :-
    actor(Id, automaticArcher),
    some(Targets, [@, g, a, 'B', '.']), side(Side), randomBetween(0, 6, Delay),
    some(Usual, [continuous, bullet_appearance(>), bullet_appearance(*, bold, red, white)]),
    (   Delay > 0, any(yes, [yes, no]) -> Options = [randomFirstShot|Usual] ; Options = Usual ),
    automaticArcher(init, Id, Targets, Side, Delay, Options).

loose_arrow :- actor(Id, automaticArcherBullet), side(Side), automaticArcherBullet(init, Id, Side).
