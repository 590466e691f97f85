% Otherwise
% Go down the stairs, even where there is no dot to follow.

map_format_version(1.1).

map(['##################',
     '#   .   ##########',
     '####.   .   ######',
     '########.   .    #',
     '############.   .#',
     '##################']).
map_size(18, 6).
num_dots(7).
pacman_start(1, 1).

initMap :-
    addSolidObject('#').
