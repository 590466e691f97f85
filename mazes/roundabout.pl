% The roundabout
% You, the key and the door are somewhere else in every game. Go round until you have found both.

map_format_version(1.1).
load_behaviour(basicDoorKey).

map(['###################',
     '#                 #',
     '# ############### #',
     '# #.............# #',
     '# #.###########.# #',
     '# #.............# #',
     '# ############### #',
     '#                 #',
     '###################']).
map_size(19, 9).
num_dots(29).
pacman_start(X, Y) :-
    randomFromList(X, [1, 17]),
    randomBetween(2, 6, Y).

initMap :-
    addSolidObject('#'),
    randomFromList(KeyY-DoorY, [1-6, 7-2]),
    createGameEntity(Key, k, object, rnd(2, 16), KeyY, inactive, norule,
        [name(key), solid(false), static(false), use_rule(basicDoorKey),
         description('Opens the door of its colour'), appearance(attribs(bold, yellow, default))]),
    randomBetween(4, 14, DoorX),
    setDCellContent(DoorX, DoorY, '.'),
    createGameEntity(Door, 'D', object, DoorX, DoorY, inactive, norule,
        [name(door), solid(true), static(true), use_rule(norule),
         description('A locked door'), appearance(attribs(bold, black, yellow))]),
    basicDoorKey(init, Door, ['pl-man':destroyGameEntity(Door)], [Key]).

norule(_).
norule(_, _, _, _, _).
