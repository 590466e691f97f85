% Mind the ghost
% Touching a ghost, E, ends the game. Let each one pass before you cross.

map_format_version(1.1).
load_behaviour(enemyBasicMovement).

map(['###################',
     '##### ###### ######',
     '##### ###### ######',
     '##### ###### ######',
     '##### ###### ######',
     '# ................#',
     '###################']).
map_size(19, 7).
num_dots(16).
pacman_start(1, 5).

initMap :-
    addSolidObject('#'),
    createGameEntity(First, 'E', mortal, 5, 1, active, enemyBasicMovement,
        [appearance(attribs(bold, red, default))]),
    enemyBasicMovement(init, First, down-up, ['#']),
    createGameEntity(Second, 'E', mortal, 12, 1, active, enemyBasicMovement,
        [appearance(attribs(bold, red, default))]),
    enemyBasicMovement(init, Second, down-up, ['#']).
