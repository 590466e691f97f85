% Merry-go-rounds
% Ghosts ride clockwise behind the | gates, and the other way behind the ! gate. Ride with them.

map_format_version(1.1).
load_behaviour(entitySequentialMovement).

map(['#######################',
     '##.....##.....##.....##',
     '##.###.##.###.##.###.##',
     '##.....##.....##.....##',
     '###|.|####!.!####|.|###',
     '# ....................#',
     '#######################']).
map_size(23, 7).
num_dots(59).
pacman_start(1, 5).

initMap :-
    addSolidObject(['#', '|', '!']),
    guard(3, 1, [r, r, r, d, d, l, l, l, l, u, u, r]),
    guard(6, 2, [d, l, l, l, l, u, u, r, r, r, r, d]),
    guard(3, 3, [l, u, u, r, r, r, r, d, d, l, l, l]),
    guard(9, 1, [d, d, r, r, r, r, u, u, l, l, l, l]),
    guard(11, 3, [r, r, u, u, l, l, l, l, d, d, r, r]),
    guard(13, 1, [l, l, l, l, d, d, r, r, r, r, u, u]),
    guard(18, 1, [r, r, d, d, l, l, l, l, u, u, r, r]),
    guard(20, 3, [l, l, l, l, u, u, r, r, r, r, d, d]),
    guard(16, 3, [u, u, r, r, r, r, d, d, l, l, l, l]).

guard(X, Y, Steps) :-
    createGameEntity(Guard, 'E', mortal, X, Y, active, entitySequentialMovement,
        [appearance(attribs(bold, red, default))]),
    entitySequentialMovement(init, Guard, Steps, []).
