% The key
% Pick up the key, k, and use it on the door, D.

map_format_version(1.1).
load_behaviour(basicDoorKey).

map(['####################',
     '#### ###############',
     '# ...... ..........#',
     '####################']).
map_size(20, 4).
num_dots(16).
pacman_start(1, 2).

initMap :-
    addSolidObject('#'),
    createGameEntity(Key, k, object, 4, 1, inactive, norule,
        [name(key), solid(false), static(false), use_rule(basicDoorKey),
         description('Opens the door of its colour'), appearance(attribs(bold, yellow, default))]),
    createGameEntity(Door, 'D', object, 8, 2, inactive, norule,
        [name(door), solid(true), static(true), use_rule(norule),
         description('A locked door'), appearance(attribs(bold, black, yellow))]),
    basicDoorKey(init, Door, ['pl-man':destroyGameEntity(Door)], [Key]).

norule(_).
norule(_, _, _, _, _).
