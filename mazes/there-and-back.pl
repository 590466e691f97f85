% There and back
% The door is right behind you, and its key is at the far end of the corridor.

map_format_version(1.1).
load_behaviour(basicDoorKey).

map(['#####################',
     '#......##############',
     '#......##############',
     '#.......    . . .   #',
     '#......##############',
     '#......##############',
     '#####################']).
map_size(21, 7).
num_dots(34).
pacman_start(8, 3).

initMap :-
    addSolidObject('#'),
    createGameEntity(Key, k, object, 19, 3, inactive, norule,
        [name(key), solid(false), static(false), use_rule(basicDoorKey),
         description('Opens the door of its colour'), appearance(attribs(bold, yellow, default))]),
    createGameEntity(Door, 'D', object, 7, 3, inactive, norule,
        [name(door), solid(true), static(true), use_rule(norule),
         description('A locked door'), appearance(attribs(bold, black, yellow))]),
    basicDoorKey(init, Door, ['pl-man':destroyGameEntity(Door)], [Key]).

norule(_).
norule(_, _, _, _, _).
