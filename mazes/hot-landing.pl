% Hot landing
% The portals a, b and c each drop you on the sleeping ghost, X, of their colour. Step off as you
% land.

map_format_version(1.1).
load_behaviour(basicTeletransport).

map(['#################',
     '# ....### .....##',
     '#.....####.....##',
     '#..... ###.....##',
     '############## ##',
     '#################',
     '############## ##',
     '#..... ###.....##',
     '#.....####.....##',
     '#.....####..... #',
     '#################']).
map_size(17, 11).
num_dots(59).
pacman_start(1, 1).

initMap :-
    addSolidObject('#'),
    createGameEntity(A, a, object, 6, 3, active, basicTeletransport,
        [name(portal), solid(false), static(true), use_rule(norule),
         description('Takes you somewhere else'), appearance(attribs(bold, cyan, default))]),
    basicTeletransport(init, A, from(6, 3), to(9, 1), ['@'], []),
    createGameEntity(_, 'X', mortal, 9, 1, inactive, norule,
        [appearance(attribs(bold, cyan, default))]),
    createGameEntity(B, b, object, 14, 4, active, basicTeletransport,
        [name(portal), solid(false), static(true), use_rule(norule),
         description('Takes you somewhere else'), appearance(attribs(bold, green, default))]),
    basicTeletransport(init, B, from(14, 4), to(14, 6), ['@'], []),
    createGameEntity(_, 'X', mortal, 14, 6, inactive, norule,
        [appearance(attribs(bold, green, default))]),
    createGameEntity(C, c, object, 15, 9, active, basicTeletransport,
        [name(portal), solid(false), static(true), use_rule(norule),
         description('Takes you somewhere else'), appearance(attribs(bold, magenta, default))]),
    basicTeletransport(init, C, from(15, 9), to(6, 7), ['@'], []),
    createGameEntity(_, 'X', mortal, 6, 7, inactive, norule,
        [appearance(attribs(bold, magenta, default))]).

norule(_).
norule(_, _, _, _, _).
