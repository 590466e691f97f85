% The warehouse
% Use the lever, l, to push each crate, %, into a recess. A crate pushed the wrong way jams the
% aisle.

map_format_version(1.1).
load_behaviour(pushBlocks).

map(['#####################',
     '#####  #### #########',
     '# ................. #',
     '###### ###  ######.##',
     '#...##############.##',
     '#...#### ####  ###.##',
     '#..................##',
     '########  ### #### ##',
     '#####################']).
map_size(21, 9).
num_dots(44).
pacman_start(1, 2).

initMap :-
    addSolidObject('#'),
    createGameEntity(Lever, l, object, 2, 2, inactive, norule,
        [name(lever), solid(false), static(false), use_rule(pushBlocks),
         description('Pushes crates'), appearance(attribs(bold, cyan, default))]),
    maplist(crate, [6-2, 11-2, 15-2, 18-4, 8-6, 13-6], Crates),
    pushBlocks(init, Lever, Crates).

crate(X-Y, Crate) :-
    createGameEntity(Crate, '%', object, X, Y, inactive, norule,
        [name(crate), solid(true), static(true), use_rule(norule),
         description('Too heavy to lift'), appearance(attribs(bold, black, yellow))]).

norule(_).
norule(_, _, _, _, _).
