% Ariadne's thread
% Two labyrinths, new in every game. The key to the second is in a niche of the first.

map_format_version(1.1).
load_behaviour(basicDoorKey).

map(['###########################',
     '###########################',
     '##.+.+.+.+.###.+.+.+.+.+.##',
     '##+#+#+#+#+###+#+#+#+#+#+##',
     '##.+.+.+.+.###.+.+.+.+.+.##',
     '##+#+#+#+#+###+#+#+#+#+#+##',
     '##.+.+.+.+.. ..+.+.+.+.+.##',
     '##+#+#+#+#+###+#+#+#+#+#+##',
     '##.+.+.+.+.###.+.+.+.+.+.##',
     '##+#+#+#+#+###+#+#+#+#+#+##',
     '##.+.+.+.+.###.+.+.+.+.+.##',
     '###########################',
     '###########################']).
map_size(27, 13).
num_dots(110).
pacman_start(12, 6).

initMap :-
    addSolidObject('#'),
    carve(10, 6),
    carve(14, 6),
    close_unused_walls,
    randomFromList(X, [16, 18, 20, 22, 24]),
    randomFromList(Y, [1, 11]),
    setDCellContent(X, Y, ' '),
    createGameEntity(Key, k, object, X, Y, inactive, norule,
        [name(key), solid(false), static(false), use_rule(basicDoorKey),
         description('Opens the door of its colour'), appearance(attribs(bold, yellow, default))]),
    createGameEntity(Door, 'D', object, 11, 6, inactive, norule,
        [name(door), solid(true), static(true), use_rule(norule),
         description('A locked door'), appearance(attribs(bold, black, yellow))]),
    basicDoorKey(init, Door, ['pl-man':destroyGameEntity(Door)], [Key]).

:- dynamic carved/2.

% Digs a labyrinth between the dots, so that each can be reached from X, Y.
carve(X, Y) :-
    assertz(carved(X, Y)),
    randomPermutation([1/0, -1/0, 0/1, 0/(-1)], Ways),
    maplist(carve_towards(X, Y), Ways).

carve_towards(X, Y, DX/DY) :-
    WallX is X + DX, WallY is Y + DY,
    NextX is WallX + DX, NextY is WallY + DY,
    getDMap(Map),
    (   getCellContent(WallX, WallY, Map, '+'),
        \+ carved(NextX, NextY)
    ->  setDCellContent(WallX, WallY, '.'),
        carve(NextX, NextY)
    ;   true
    ).

close_unused_walls :-
    getDMap(Map),
    forall(getCellContent(X, Y, Map, '+'), setDCellContent(X, Y, '#')).

norule(_).
norule(_, _, _, _, _).
