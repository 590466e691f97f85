% Signposts
% Arrows painted on the floor lead from each room to the next.

map_format_version(1.1).

map(['####################',
     '# ..##>>>>....>>>>v#',
     '#...##^###....####v#',
     '#...>>^###....####v#',
     '##################v#',
     '#v<<<<<<<<<<<<<<<<<#',
     '#v##################',
     '#v##....###>>>.....#',
     '#v##....###^##.....#',
     '#>>>....>>>^##.....#',
     '####################']).
map_size(20, 11).
num_dots(47).
pacman_start(1, 1).

initMap :-
    addSolidObject('#').
