% Counting sheep
% Count the sheep, S, and not the wolves, W. With three sheep, the third portal is the one to take.

map_format_version(1.1).
load_behaviour(basicTeletransport).

map(['###########################',
     '## # # # # # # # ##########',
     '# ...............         #',
     '################# # # # # #',
     '###########################',
     '# .....................# ##',
     '#......................####',
     '#......................####',
     '###########################']).
map_size(27, 9).
num_dots(80).
pacman_start(1, 2).

initMap :-
    addSolidObject('#'),
    randomBetween(1, 5, Sheep),
    randomPermutation([2-1, 4-1, 6-1, 8-1, 10-1, 12-1, 14-1, 16-1], Pens),
    foldl(animal(Sheep), Pens, 1, _),
    foldl(portal(Sheep), [17-3, 19-3, 21-3, 23-3, 25-3], 1, _).

animal(Sheep, X-Y, N, Next) :-
    (   N =< Sheep
    ->  Look = 'S', Name = sheep, Colour = white
    ;   Look = 'W', Name = wolf, Colour = red
    ),
    createGameEntity(_, Look, object, X, Y, inactive, norule,
        [name(Name), solid(true), static(true), use_rule(norule),
         description('Fast asleep'), appearance(attribs(bold, Colour, default))]),
    Next is N + 1.

portal(Sheep, X-Y, N, Next) :-
    (   N =:= Sheep
    ->  To = to(1, 5)
    ;   To = to(24, 5)
    ),
    createGameEntity(Portal, 'O', object, X, Y, active, basicTeletransport,
        [name(portal), solid(false), static(true), use_rule(norule),
         description('Takes you somewhere else'), appearance(attribs(bold, cyan, default))]),
    basicTeletransport(init, Portal, from(X, Y), To, ['@'], []),
    Next is N + 1.

norule(_).
norule(_, _, _, _, _).
