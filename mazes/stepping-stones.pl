% Stepping stones
% Each spring, s, is good for one jump. Use it towards the water, ~.

map_format_version(1.1).
load_behaviour(quantumJump).

map(['#################',
     '# .....~~ ......#',
     '###############~#',
     '# .....~~ ....#~#',
     '#~###########.# #',
     '#~#...........#.#',
     '#.#############.#',
     '#...... ~~......#',
     '#################']).
map_size(17, 9).
num_dots(47).
pacman_start(1, 1).

initMap :-
    addSolidObject(['#', '~']),
    maplist(spring, [6-1, 15-1, 6-3, 1-6, 10-7]).

spring(X-Y) :-
    createGameEntity(Spring, s, object, X, Y, inactive, norule,
        [name(spring), solid(false), static(false), use_rule(quantumJump),
         description('Good for one long jump'), appearance(attribs(bold, green, default))]),
    quantumJump(init, Spring, 2, []).

norule(_).
norule(_, _, _, _, _).
