% Level crossings
% Five ghosts shuttle across the ring road. Go all the way round.

map_format_version(1.1).
load_behaviour(enemyBasicMovement).

map(['#########################',
     '####### #### #### #######',
     '####### #### #### #######',
     '### ..................###',
     '###.### #### #### ###.###',
     '#  .  # #### #### #  .  #',
     '###.### #### #### ###.###',
     '###...................###',
     '####### #### #### #######',
     '####### #### #### #######',
     '#########################']).
map_size(25, 11).
num_dots(43).
pacman_start(3, 3).

initMap :-
    addSolidObject('#'),
    createGameEntity(A, 'E', mortal, 7, 2, active, enemyBasicMovement,
        [appearance(attribs(bold, red, default))]),
    enemyBasicMovement(init, A, up-down, ['#']),
    createGameEntity(B, 'E', mortal, 12, 5, active, enemyBasicMovement,
        [appearance(attribs(bold, red, default))]),
    enemyBasicMovement(init, B, down-up, ['#']),
    createGameEntity(C, 'E', mortal, 17, 6, active, enemyBasicMovement,
        [appearance(attribs(bold, red, default))]),
    enemyBasicMovement(init, C, down-up, ['#']),
    createGameEntity(D, 'E', mortal, 1, 5, active, enemyBasicMovement,
        [appearance(attribs(bold, red, default))]),
    enemyBasicMovement(init, D, left-right, ['#']),
    createGameEntity(E, 'E', mortal, 22, 5, active, enemyBasicMovement,
        [appearance(attribs(bold, red, default))]),
    enemyBasicMovement(init, E, right-left, ['#']).
