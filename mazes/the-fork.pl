% The fork
% One portal, O, leads to the garden and the other two to the dungeon. The sign near the start
% points to the good one.

map_format_version(1.1).
load_behaviour(basicTeletransport).

map(['#########################',
     '############### ........#',
     '###?######## ##.........#',
     '# ........... #.........#',
     '############ ##.........#',
     '###### ########.........#',
     '#########################']).
map_size(25, 7).
num_dots(55).
pacman_start(1, 3).

initMap :-
    addSolidObject(['#', '?', '^', v, '>']),
    randomPermutation([way('^', 12, 2), way(v, 12, 4), way('>', 13, 3)],
        [way(Sign, X1, Y1), way(_, X2, Y2), way(_, X3, Y3)]),
    setDCellContent(3, 2, Sign),
    createGameEntity(ToGarden, 'O', object, X1, Y1, active, basicTeletransport,
        [name(portal), solid(false), static(true), use_rule(norule),
         description('Takes you somewhere else'), appearance(attribs(bold, cyan, default))]),
    basicTeletransport(init, ToGarden, from(X1, Y1), to(15, 1), ['@'], []),
    createGameEntity(ToDungeon, 'O', object, X2, Y2, active, basicTeletransport,
        [name(portal), solid(false), static(true), use_rule(norule),
         description('Takes you somewhere else'), appearance(attribs(bold, cyan, default))]),
    basicTeletransport(init, ToDungeon, from(X2, Y2), to(6, 5), ['@'], []),
    createGameEntity(AlsoToDungeon, 'O', object, X3, Y3, active, basicTeletransport,
        [name(portal), solid(false), static(true), use_rule(norule),
         description('Takes you somewhere else'), appearance(attribs(bold, cyan, default))]),
    basicTeletransport(init, AlsoToDungeon, from(X3, Y3), to(6, 5), ['@'], []).

norule(_).
norule(_, _, _, _, _).
