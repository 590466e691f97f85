% Penalty shoot-out
% You get three balls, o, one at a time. Put all three past the keeper, and the net, H, opens.

map_format_version(1.1).
load_behaviour(enemyBasicMovement).
load_behaviour(launchBall).
load_behaviour(soccerGoal).

map(['#######################',
     '##         ###........#',
     '## ======  ###........#',
     '#  ......  ...........#',
     '#########  ###........#',
     '########## ###........#',
     '#######################']).
map_size(23, 7).
num_dots(49).
pacman_start(2, 2).

initMap :-
    addSolidObject(['#', '=']),
    createGameEntity(Keeper, 'E', mortal, 10, 3, active, enemyBasicMovement,
        [appearance(attribs(bold, red, default))]),
    enemyBasicMovement(init, Keeper, up-down, ['#']),
    createGameEntity(Net, 'H', object, 11, 3, inactive, norule,
        [name(net), solid(true), static(true), use_rule(norule),
         description('Goes after three goals'), appearance(attribs(bold, white, default))]),
    createGameEntity(Board, '0', object, 9, 4, active, soccerGoal,
        [name(scoreboard), solid(true), static(true), use_rule(norule),
         description('Counts the goals'), appearance(attribs(bold, black, green))]),
    soccerGoal(init, Board, 3, [o], [Net], []),
    launchBall(autoBallCreator, 1, 3, 1, 3).

norule(_).
norule(_, _, _, _, _).
