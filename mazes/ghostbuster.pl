% Ghostbuster
% Sleeping ghosts block the way. Each gun, g, has four shots and then vanishes.

map_format_version(1.1).
load_behaviour(gunBasic).

map(['#####################',
     '#### ##### #### #####',
     '# ..................#',
     '###### ############.#',
     '#..........########.#',
     '#.########.#### ###.#',
     '#.########..........#',
     '#.###################',
     '#.#### ###### # #####',
     '#...................#',
     '## ##################',
     '#####################']).
map_size(21, 12).
num_dots(65).
pacman_start(1, 2).

initMap :-
    addSolidObject('#'),
    maplist(gun, [4-1, 15-1, 15-5, 15-8, 2-10]),
    maplist(ghost, [10-1, 6-3, 6-8, 13-8]),
    maplist(ghost, [8-2, 12-2, 18-2, 2-4, 7-4, 19-5, 12-6, 1-7, 4-9, 9-9, 12-9, 18-9]).

gun(X-Y) :-
    createGameEntity(Gun, g, object, X, Y, inactive, norule,
        [name(gun), solid(false), static(false), use_rule(gunBasic),
         description('Has four shots'), appearance(attribs(bold, cyan, default))]),
    gunBasic(init, Gun, 4, ['E'], destroy).

ghost(X-Y) :-
    createGameEntity(_, 'E', mortal, X, Y, inactive, norule,
        [appearance(attribs(bold, red, default))]).

norule(_).
norule(_, _, _, _, _).
