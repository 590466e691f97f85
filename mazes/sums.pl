% Sums
% The door is a sum, read from top to bottom. Fetch the number that answers it, and use it on the
% sign.

map_format_version(1.1).
load_behaviour(arithmeticDoor).

map(['#############################',
     '#......######################',
     '#...... # # # # # # # # # # #',
     '#....... ...................#',
     '#...... #####################',
     '#......######################',
     '#############################']).
map_size(29, 7).
num_dots(50).
pacman_start(8, 3).

initMap :-
    addSolidObject('#'),
    createGameEntity(Left, '?', object, 7, 2, inactive, norule,
        [name(operand), solid(true), static(true), use_rule(norule),
         description('Part of the sum'), appearance(attribs(bold, black, yellow))]),
    createGameEntity(Sign, '?', object, 7, 3, inactive, norule,
        [name(door), solid(true), static(true), use_rule(norule),
         description('Part of the sum'), appearance(attribs(bold, black, yellow))]),
    createGameEntity(Right, '?', object, 7, 4, inactive, norule,
        [name(operand), solid(true), static(true), use_rule(norule),
         description('Part of the sum'), appearance(attribs(bold, black, yellow))]),
    arithmeticDoor(init, Sign, Left, Right, _, []),
    randomPermutation([0, 1, 2, 3, 4, 5, 6, 7, 8, 9], Numbers),
    maplist(key, Numbers,
        [9-2, 11-2, 13-2, 15-2, 17-2, 19-2, 21-2, 23-2, 25-2, 27-2]).

key(Number, X-Y) :-
    createGameEntity(_, Number, object, X, Y, inactive, norule,
        [name(key), solid(false), static(false), use_rule(arithmeticDoorKey),
         description('Opens the door if it is the answer'), appearance(attribs(bold, cyan, default))]).

norule(_).
norule(_, _, _, _, _).
