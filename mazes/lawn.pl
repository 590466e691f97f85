% The lawn
% Mow the whole lawn without leaving a patch behind.

map_format_version(1.1).

map(['###############',
     '#.............#',
     '#.............#',
     '# ............#',
     '#.............#',
     '#.............#',
     '###############']).
map_size(15, 7).
num_dots(64).
pacman_start(1, 3).

initMap :-
    addSolidObject('#').
