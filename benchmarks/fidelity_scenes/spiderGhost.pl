load_behaviour(spiderGhost).

scene :- randomBetween(1, 4, Ghosts), times(Ghosts, ghost).

ghost :-
    actor(Id, spiderGhost),
    some(Limits, [a, 'B', 'D', g, ' ']), some(Sides, [up, down, left, right]),
    any(Chance, [0, 30, 100]), randomBetween(0, 3, Follows),
    some(Options, [av_dirs(Sides), probFollowPacman(Chance), maxFollowTimes(Follows)]),
    spiderGhost(init, Id, ['#'|Limits], Options).
