% Look first
% The corridor bends twice. Look for the next dot before you move.

map_format_version(1.1).

map(['############',
     '# .........#',
     '##########.#',
     '##########.#',
     '#..........#',
     '############']).
map_size(12, 6).
num_dots(21).
pacman_start(1, 1).

initMap :-
    addSolidObject('#').
