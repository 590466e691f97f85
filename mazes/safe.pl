% The safe
% A dial, ?, turns while you stand on its plate, _. Leave each one showing what is written opposite.

map_format_version(1.1).
load_behaviour(enemyBasicMovement).
load_behaviour(password).

map(['#########################',
     '#### #### ##### #########',
     '# .._.........._......###',
     '####7#### #####0#####.###',
     '######### ##########c_ ##',
     '#......## ###########.###',
     '#......## ##### #####.###',
     '#.............._......###',
     '######### #####4#########',
     '#########################']).
map_size(25, 10).
num_dots(53).
pacman_start(1, 2).

initMap :-
    addSolidObject(['#', '0', '4', '7', c]),
    Digits = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
    dial(First, 4, 1, Digits, 4, 2),
    dial(Second, 15, 1, Digits, 15, 2),
    dial(Third, 22, 4, [a, b, c, d], 21, 4),
    dial(Fourth, 15, 6, Digits, 15, 7),
    createGameEntity(Door, 'D', object, 7, 7, inactive, norule,
        [name(door), solid(true), static(true), use_rule(norule),
         description('Opens to the right combination'), appearance(attribs(bold, black, yellow))]),
    createGameEntity(Lock, '', object, -1, -1, active, passwordChecker, 0),
    term_hash('70c4', 1, 2147483647, Combination),
    passwordChecker(init, Lock,
        [passwordDigits([First, Second, Third, Fourth]), password(Combination),
         action('pl-man':destroyGameEntity(Door))]),
    createGameEntity(Guard, 'E', mortal, 9, 3, active, enemyBasicMovement,
        [appearance(attribs(bold, red, default))]),
    enemyBasicMovement(init, Guard, down-up, ['#']).

dial(Dial, X, Y, Faces, PlateX, PlateY) :-
    createGameEntity(Dial, '?', object, X, Y, active, passwordDigit,
        [name(dial), solid(true), static(true), use_rule(norule),
         description('Turns while you are on its plate'), appearance(attribs(bold, black, cyan))]),
    passwordDigit(init, Dial, [digits(Faces), switchPos(PlateX, PlateY)]).

norule(_).
norule(_, _, _, _, _).
