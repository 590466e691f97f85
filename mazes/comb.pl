% The comb
% Every tooth is a dead end. Go in for the dots, and find your way out without them.

map_format_version(1.1).

map(['#####################',
     '##.###.###.###.###.##',
     '##.###.###.###.###.##',
     '##.###.###.###.###.##',
     '# ..................#',
     '####.###.###.###.####',
     '#####################']).
map_size(21, 7).
num_dots(37).
pacman_start(1, 4).

initMap :-
    addSolidObject('#').
