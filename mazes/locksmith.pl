% The locksmith
% Three doors, three keys lost in a labyrinth that is new in every game, and only one hand.

map_format_version(1.1).
load_behaviour(basicDoorKey).

map(['###########################',
     '#.......###################',
     '#.......######.+.+.+.+.+.##',
     '#.......######+#+#+#+#+#+##',
     '#.........####.+.+.+.+.+.##',
     '#########.####+#+#+#+#+#+##',
     '#........ .....+.+.+.+.+.##',
     '#########.####+#+#+#+#+#+##',
     '#.........####.+.+.+.+.+.##',
     '#.......######+#+#+#+#+#+##',
     '#.......######.+.+.+.+.+.##',
     '#.......###################',
     '###########################']).
map_size(27, 13).
num_dots(133).
pacman_start(9, 6).

initMap :-
    addSolidObject('#'),
    carve(14, 6),
    close_unused_walls,
    randomPermutation([16-1, 20-1, 24-1, 25-4, 25-8, 16-11, 20-11, 24-11], [K1, K2, K3|_]),
    randomPermutation([9-5, 8-6, 9-7], [D1, D2, D3]),
    lock(r, 'R', red, K1, D1),
    lock(g, 'G', green, K2, D2),
    lock(b, 'B', blue, K3, D3).

:- dynamic carved/2.

lock(KeyLook, DoorLook, Colour, KeyX-KeyY, DoorX-DoorY) :-
    setDCellContent(KeyX, KeyY, ' '),
    createGameEntity(Key, KeyLook, object, KeyX, KeyY, inactive, norule,
        [name(key), solid(false), static(false), use_rule(basicDoorKey),
         description('Opens the door of its colour'), appearance(attribs(bold, Colour, default))]),
    createGameEntity(Door, DoorLook, object, DoorX, DoorY, inactive, norule,
        [name(door), solid(true), static(true), use_rule(norule),
         description('A locked door'), appearance(attribs(bold, black, Colour))]),
    basicDoorKey(init, Door,
        ['pl-man':destroyGameEntity(Door), 'pl-man':destroyGameEntity(Key)], [Key]).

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
