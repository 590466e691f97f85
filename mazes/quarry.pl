% The quarry
% Drop a mine, m, in the hole by each rockfall, %, and get two steps away before it goes off.

map_format_version(1.1).
load_behaviour(mineExplosion).

map(['#########################',
     '############## ##########',
     '# ......%......%.......##',
     '####### ##############.##',
     '######################.##',
     '======================.==',
     '======= ==============.==',
     '=.....%.......%........==',
     '=============== =========',
     '=========================']).
map_size(25, 10).
num_dots(43).
pacman_start(1, 2).

initMap :-
    addSolidObject(['#', '=', '%']),
    maplist(charge, [4-2, 11-2, 10-7, 19-7]).

charge(X-Y) :-
    createGameEntity(Mine, m, object, X, Y, active, mine,
        [name(mine), solid(false), static(false), use_rule(norule),
         description('Goes off two turns after it is dropped'), appearance(attribs(bold, red, default))]),
    mine(init, Mine, 1, 1, [no_destroy(['.', '#', '='])]).

norule(_).
norule(_, _, _, _, _).
