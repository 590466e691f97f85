% Five doors
% Two keys hang by each door, and the one with its letter opens it. You have only one hand.

map_format_version(1.1).
load_behaviour(basicDoorKey).

map(['#############################',
     '######################......#',
     '### ### ### ### ### ##......#',
     '# ..........................#',
     '### ### ### ### ### ##......#',
     '######################......#',
     '#############################']).
map_size(29, 7).
num_dots(50).
pacman_start(1, 3).

initMap :-
    addSolidObject('#'),
    gate('R', 4, 3, r, g),
    gate('G', 8, 3, b, g),
    gate('B', 12, 3, b, r),
    gate('R', 16, 3, g, r),
    gate('B', 20, 3, b, g).

colour(r, 'R', red).
colour(g, 'G', green).
colour(b, 'B', blue).

% A door, with a key above and a key below the cell before it.
gate(Look, X, Y, Above, Below) :-
    KeyX is X - 1, Top is Y - 1, Bottom is Y + 1,
    key(Above, KeyX, Top, TopKey),
    key(Below, KeyX, Bottom, BottomKey),
    colour(Fits, Look, Colour),
    member(Fits-Key, [Above-TopKey, Below-BottomKey]),
    createGameEntity(Door, Look, object, X, Y, inactive, norule,
        [name(door), solid(true), static(true), use_rule(norule),
         description('A locked door'), appearance(attribs(bold, black, Colour))]),
    basicDoorKey(init, Door, ['pl-man':destroyGameEntity(Door)], [Key]).

key(Look, X, Y, Key) :-
    colour(Look, _, Colour),
    createGameEntity(Key, Look, object, X, Y, inactive, norule,
        [name(key), solid(false), static(false), use_rule(basicDoorKey),
         description('Opens the door of its colour'), appearance(attribs(bold, Colour, default))]).

norule(_).
norule(_, _, _, _, _).
