load_behaviour(mineExplosion).

scene :-
    bomb(Mine), maybe(in_hand(Mine)), bomb(_), bomb(_), maybe(fire), maybe(wave),
    times(3, bystander).

spared(Options) :-
    some(Looks, ['.', '#', a, g, m, p, c]),
    any(Options, [[], [no_destroy(Looks)], [no_destroy([@|Looks])]]).

bomb(Id) :-
    make(Id, m, object, active, mine, []),
    randomBetween(1, 6, Time), any(Radius, [0, 0, 1, 1, 2]), spared(Options),
    mine(init, Id, Time, Radius, Options).

fire :-
    make(Id, *, mortal, active, explosion, []),
    randomBetween(1, 9, Time), explosion(init, Id, Time, [no_destroy([@, g])]).

wave :-
    item(Id, w, []), randomBetween(0, 2, Radius), explosion(wave, Id, Radius, [no_destroy([@])]).
