% The spellbook
% With the wand, !, you can melt ice, *, dry water, ~, burn a tree, T, and douse fire, &.

map_format_version(1.1).
load_behaviour(magicWand).

map(['###################',
     '# ................#',
     '#################.#',
     '#...............#.#',
     '#.#############.#.#',
     '#.#.............#.#',
     '#.###############.#',
     '#.................#',
     '###################']).
map_size(19, 9).
num_dots(70).
pacman_start(1, 1).

initMap :-
    addSolidObject('#'),
    magicWand(create(Wand, 3, 1, [])),
    spell(Wand, melt, 'pl-man':melt),
    spell(Wand, dry, 'pl-man':dry),
    spell(Wand, burn, 'pl-man':burn),
    spell(Wand, douse, 'pl-man':douse),
    maplist(obstacle(ice), [12-1, 1-4, 7-5, 11-7]),
    maplist(obstacle(water), [17-2, 11-3]),
    maplist(obstacle(tree), [5-3, 11-5, 17-5, 6-7]),
    maplist(obstacle(fire), [7-1, 14-5, 1-6, 15-7]).

looks(ice, '*', cyan).
looks(water, '~', blue).
looks(tree, 'T', green).
looks(fire, '&', red).

obstacle(Kind, X-Y) :-
    looks(Kind, Look, Colour),
    createGameEntity(_, Look, object, X, Y, inactive, norule,
        [name(Kind), solid(true), static(true), use_rule(norule),
         description('Only magic moves it'), appearance(attribs(bold, Colour, default))]).

spell(Wand, Name, Effect) :-
    magicWand(hashSpellName(Name, Hash)),
    magicWand(newSpell(Wand, Hash, 1, Effect)).

melt(_, _, X, Y, _) :- banish(ice, X, Y), obstacle(water, X-Y).
dry(_, _, X, Y, _) :- banish(water, X, Y).
burn(_, _, X, Y, _) :- banish(tree, X, Y), obstacle(fire, X-Y).
douse(_, _, X, Y, _) :- banish(fire, X, Y).

banish(Kind, X, Y) :-
    looks(Kind, Look, _),
    entityLocation(Id, X, Y, Look),
    destroyGameEntity(Id).

norule(_).
norule(_, _, _, _, _).
