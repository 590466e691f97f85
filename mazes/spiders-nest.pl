% The spiders' nest
% Two spiders, S, roam the streets, and the nest replaces each one that you shoot.

map_format_version(1.1).
load_behaviour(gunBasic).
load_behaviour(spiderGhost).
load_behaviour(respawnPoint).

map(['#########################',
     '# ......................#',
     '#.###.###.#####.###.###.#',
     '#.###.###.## ##.###.###.#',
     '#.........## ##.........#',
     '#.###.###.## ##.###.###.#',
     '#.###.###.## ##.###.###.#',
     '#.......................#',
     '#.###.###.#####.###.###.#',
     '#.......................#',
     '#########################']).
map_size(25, 11).
num_dots(116).
pacman_start(1, 1).

initMap :-
    addSolidObject('#'),
    createGameEntity(Gun, g, object, 2, 1, inactive, norule,
        [name(gun), solid(false), static(false), use_rule(gunBasic),
         description('Has plenty of shots'), appearance(attribs(bold, cyan, default))]),
    gunBasic(init, Gun, 500, ['S'], keep),
    createGameEntity(Nest, '', non_interactive, 12, 3, inactive, norule, 0),
    respawnPoint(init, [Nest], 2,
        [app('S'), crule(spiderGhost), name(spider), appearance(attribs(bold, magenta, default))],
        [Spider, 'pl-man':spiderGhost(init, Spider, ['#'], [probFollowPacman(80)])],
        [probRespawn(200)]).

norule(_).
norule(_, _, _, _, _).
