% First steps
% Walk to the right and eat every dot.

map_format_version(1.1).

map(['##############',
     '# ...........#',
     '##############']).
map_size(14, 3).
num_dots(11).
pacman_start(1, 1).

initMap :-
    addSolidObject('#').
