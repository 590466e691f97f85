% The cactus
% Climb both cacti, empty their arms and come down again. The key is at the top of the first.

map_format_version(1.1).
load_behaviour(enemyBasicMovement).
load_behaviour(basicDoorKey).

map(['###########################',
     '##### ###########.#########',
     '#####.#.### ###.#.##### ###',
     '###.#.#.### ###.#.#.### ###',
     '###.#...### ###...#.### ###',
     '###...##### #####...### ###',
     '#####.##### #####.##### ###',
     '#####.##### #####.##### ###',
     '# ........................#',
     '===========================']).
map_size(27, 10).
num_dots(53).
pacman_start(1, 8).

initMap :-
    addSolidObject(['#', '=']),
    createGameEntity(Key, k, object, 5, 1, inactive, norule,
        [name(key), solid(false), static(false), use_rule(basicDoorKey),
         description('Opens the door of its colour'), appearance(attribs(bold, yellow, default))]),
    createGameEntity(Door, 'D', object, 13, 8, inactive, norule,
        [name(door), solid(true), static(true), use_rule(norule),
         description('A locked door'), appearance(attribs(bold, black, yellow))]),
    basicDoorKey(init, Door, ['pl-man':destroyGameEntity(Door)], [Key]),
    createGameEntity(West, 'E', mortal, 11, 6, active, enemyBasicMovement,
        [appearance(attribs(bold, red, default))]),
    enemyBasicMovement(init, West, up-down, ['#', '=']),
    createGameEntity(East, 'E', mortal, 23, 5, active, enemyBasicMovement,
        [appearance(attribs(bold, red, default))]),
    enemyBasicMovement(init, East, down-up, ['#', '=']).

norule(_).
norule(_, _, _, _, _).
