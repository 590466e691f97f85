% Missile alley
% The launchers, M, fire at random when they see you. A missile, *, is as fast as you are: take
% cover early.

map_format_version(1.1).
load_behaviour(missile).

map(['#################################',
     '#  ##############################',
     '#   .......................:::  #',
     '#  #######################.######',
     '##########################.######',
     '##########################.###  #',
     '#  :::.....................     #',
     '##############################  #',
     '#################################']).
map_size(33, 9).
num_dots(57).
pacman_start(3, 2).

initMap :-
    addSolidObject('#'),
    niches(1, [4, 8, 12, 16, 20]),
    niches(7, [7, 11, 15, 19, 23]),
    launcher(30, 2, left),
    launcher(2, 6, right).

% Each niche is up to two columns to the right of the one given.
niches(Y, Columns) :-
    forall(member(Column, Columns),
           ( randomBetween(0, 2, Shift),
             X is Column + Shift,
             setDCellContent(X, Y, '.')
           )).

launcher(X, Y, Dir) :-
    createGameEntity(_, 'M', object, X, Y, active, take_aim,
        [name(launcher), solid(false), static(true), use_rule(norule), aim(Dir),
         description('Fires when it sees you'), appearance(attribs(bold, magenta, default))]).

% One missile at a time, and never at point-blank range.
take_aim(Launcher) :-
    \+ entityLocation(_, _, _, '*'),
    dynamicProperties(get(Launcher, aim(Dir))),
    see(Launcher, list, Dir, [_, _, _|Cells]),
    member('@', Cells),
    randomBetween(1, 4, Luck),
    Luck =:= 1,
    entityLocation(Launcher, X, Y, _),
    missile(create, X, Y, Dir, []).

norule(_).
norule(_, _, _, _, _).
