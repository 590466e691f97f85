% The snail
% Follow the dots to the middle of the shell.

map_format_version(1.1).

map(['###############',
     '# ............#',
     '#############.#',
     '#...........#.#',
     '#.#########.#.#',
     '#.#.........#.#',
     '#.###########.#',
     '#.............#',
     '###############']).
map_size(15, 9).
num_dots(54).
pacman_start(1, 1).

initMap :-
    addSolidObject('#').
