% The kennels
% Hounds, H, charge as soon as they see you, two at a time. The gun, g, has one shot for each.

map_format_version(1.1).
load_behaviour(gunBasic).
load_behaviour(enemyFollower).

map(['###########################',
     '#####.###.###.###.###.###.#',
     '#####.###.###.###.###.###.#',
     '#####.###.###.###.###.###.#',
     '#####.###.###.###.###.###.#',
     '# ........................#',
     '#####.###.###.###.###.###.#',
     '#####.###.###.###.###.###.#',
     '#####.###.###.###.###.###.#',
     '#####.###.###.###.###.###.#',
     '###########################']).
map_size(27, 11).
num_dots(72).
pacman_start(1, 5).

initMap :-
    addSolidObject('#'),
    createGameEntity(Gun, g, object, 2, 5, inactive, norule,
        [name(gun), solid(false), static(false), use_rule(gunBasic),
         description('Has twelve shots'), appearance(attribs(bold, cyan, default))]),
    gunBasic(init, Gun, 12, ['H'], keep),
    maplist(kennel, [5, 9, 13, 17, 21, 25]).

kennel(X) :-
    randomPermutation([1, 2, 3, 4], [Up, Down|_]),
    Above is 5 - Up, Below is 5 + Down,
    hound(X, Above),
    hound(X, Below).

hound(X, Y) :-
    createGameEntity(Hound, 'H', mortal, X, Y, active, enemyFollower,
        [appearance(attribs(bold, red, default))]),
    enemyFollower(init, Hound, ['@'], [up, down, left, right], []).

norule(_).
norule(_, _, _, _, _).
