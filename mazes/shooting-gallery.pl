% The shooting gallery
% An archer, A, fires down each corridor. Dash from one niche to the next between arrows.

map_format_version(1.1).
load_behaviour(automaticArcher).

map(['########################',
     '## #####.#####.#########',
     '#  ..................  #',
     '#####.#####.#####.##.###',
     '####################.###',
     '########.#####.#####.###',
     '# ..................   #',
     '#####.#####.#####.######',
     '########################']).
map_size(24, 9).
num_dots(49).
pacman_start(2, 1).

initMap :-
    addSolidObject('#'),
    createGameEntity(East, 'A', object, 22, 2, active, automaticArcher,
        [name(archer), solid(false), static(true), use_rule(norule),
         description('Shoots arrows'), appearance(attribs(bold, magenta, default))]),
    automaticArcher(init, East, ['@'], left, 8,
        [continuous, bullet_appearance('<', bold, red, default)]),
    createGameEntity(West, 'A', object, 1, 6, active, automaticArcher,
        [name(archer), solid(false), static(true), use_rule(norule),
         description('Shoots arrows'), appearance(attribs(bold, magenta, default))]),
    automaticArcher(init, West, ['@'], right, 8,
        [continuous, bullet_appearance('>', bold, red, default)]).

norule(_).
norule(_, _, _, _, _).
