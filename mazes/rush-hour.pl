% Rush hour
% Ghosts lurch up and down the two-lane roads at random. Cross nine times.

map_format_version(1.1).
load_behaviour(entitySequentialMovement).

map(['#########################',
     '#####  ####  ####  ######',
     '# ......................#',
     '#####  ####  ####  ####.#',
     '#####  ####  ####  ####.#',
     '#.......................#',
     '#.###  ####  ####  ######',
     '#.###  ####  ####  ######',
     '#.......................#',
     '#####  ####  ####  ######',
     '#########################']).
map_size(25, 11).
num_dots(72).
pacman_start(1, 2).

initMap :-
    addSolidObject('#'),
    maplist(ghost,
        [5-1, 11-1, 17-1, 12-3, 6-4, 18-4, 5-6, 11-6, 17-6, 6-9, 12-9, 18-9]).

ghost(X-Y) :-
    createGameEntity(Ghost, 'E', mortal, X, Y, active, entitySequentialMovement,
        [appearance(attribs(bold, red, default))]),
    entitySequentialMovement(init, Ghost, [x([u, d])], [no_repeat_moves]).
