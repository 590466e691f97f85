% The potion
% Drop the ingredients in the cauldron, U, from 1 to 5. One out of order spoils the potion for good.

map_format_version(1.1).
load_behaviour(cauldron).

map(['##########################',
     '##### ### ### ############',
     '##>>>>>>>>>>>>>v##.......#',
     '##^## ### ### #v##.......#',
     '# ^############v.........#',
     '##^## ####### #v##.......#',
     '##^<<<<<<<<<<<<<##.......#',
     '##### ####### ############',
     '##########################']).
map_size(26, 9).
num_dots(37).
pacman_start(2, 3).

initMap :-
    addSolidObject('#'),
    createGameEntity(Door, 'D', object, 16, 4, inactive, norule,
        [name(door), solid(true), static(true), use_rule(norule),
         description('The potion dissolves it'), appearance(attribs(bold, black, yellow))]),
    ingredient(1, nettle, 13, 7),
    ingredient(2, toadstool, 9, 1),
    ingredient(3, cobweb, 5, 7),
    ingredient(4, brimstone, 5, 1),
    ingredient(5, moonlight, 13, 1),
    cauldron(create(Cauldron, 1, 4, [])),
    cauldron(hashRecipe([nettle, toadstool, cobweb, brimstone, moonlight], Recipe)),
    cauldron(newRecipe(Cauldron, Recipe, 1, ['pl-man':destroyGameEntity(Door)])).

ingredient(Number, Name, X, Y) :-
    createGameEntity(_, Number, object, X, Y, inactive, norule,
        [name(Name), solid(false), static(false), use_rule(norule),
         description('Goes in the cauldron'), appearance(attribs(bold, green, default))]).

norule(_).
norule(_, _, _, _, _).
