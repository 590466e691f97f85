load_behaviour(missile).

scene :-
    launch, times(3, bystander), make(_, '', non_interactive, active, silo, []), maybe(home_made).

silo(_) :- randomBetween(1, 12, 1), launch.

aim(Direction, Options) :-
    any(Direction, [up, down, left, right, up-left, left-up, down-right, right-up, down-left]),
    randomBetween(1, 3, Speed),
    some(Options, [power(1), speed(Speed)]).

launch :- aim(Direction, Options), missile(create, rnd(1, 7), rnd(1, 5), Direction, Options).

home_made :- actor(Id, missile), aim(Direction, Options), missile(init, Id, Direction, Options).
