% The castle
% Cross the bridge, climb the tower, clear the battlements and take the throne room.

map_format_version(1.1).
load_behaviour(enemyBasicMovement).
load_behaviour(basicDoorKey).
load_behaviour(automaticArcher).
load_behaviour(basicTeletransport).

map(['###########################',
     '####.#.#.#.#.#.#.#.#.#.####',
     '# ......................###',
     '#######################.###',
     '# ...............##    .  #',
     '######...........######.###',
     '######...........######.###',
     '#######################.###',
     '#### #### #### ########.###',
     '#### #### #### ########.###',
     '# ......................###',
     '#### #### #### ############',
     '###########################']).
map_size(27, 13).
num_dots(98).
pacman_start(1, 10).

initMap :-
    addSolidObject('#'),
    createGameEntity(First, 'A', object, 4, 8, active, automaticArcher,
        [name(archer), solid(false), static(true), use_rule(norule),
         description('Shoots arrows'), appearance(attribs(bold, magenta, default))]),
    automaticArcher(init, First, ['@'], down, 2,
        [continuous, bullet_appearance(v, bold, red, default)]),
    createGameEntity(Second, 'A', object, 9, 8, active, automaticArcher,
        [name(archer), solid(false), static(true), use_rule(norule),
         description('Shoots arrows'), appearance(attribs(bold, magenta, default))]),
    automaticArcher(init, Second, ['@'], down, 3,
        [continuous, bullet_appearance(v, bold, red, default)]),
    createGameEntity(Third, 'A', object, 14, 8, active, automaticArcher,
        [name(archer), solid(false), static(true), use_rule(norule),
         description('Shoots arrows'), appearance(attribs(bold, magenta, default))]),
    automaticArcher(init, Third, ['@'], down, 4,
        [continuous, bullet_appearance(v, bold, red, default)]),
    createGameEntity(Sentry, 'E', mortal, 21, 4, active, enemyBasicMovement,
        [appearance(attribs(bold, red, default))]),
    enemyBasicMovement(init, Sentry, left-right, ['#']),
    createGameEntity(King, 'E', mortal, 6, 5, active, enemyBasicMovement,
        [appearance(attribs(bold, red, default))]),
    enemyBasicMovement(init, King, right-left, ['#']),
    createGameEntity(Key, k, object, 2, 2, inactive, norule,
        [name(key), solid(false), static(false), use_rule(basicDoorKey),
         description('Opens the door of its colour'), appearance(attribs(bold, yellow, default))]),
    createGameEntity(Door, 'D', object, 4, 4, inactive, norule,
        [name(door), solid(true), static(true), use_rule(norule),
         description('A locked door'), appearance(attribs(bold, black, yellow))]),
    basicDoorKey(init, Door, ['pl-man':destroyGameEntity(Door)], [Key]),
    createGameEntity(Portal, 'O', object, 1, 2, active, basicTeletransport,
        [name(portal), solid(false), static(true), use_rule(norule),
         description('Takes you somewhere else'), appearance(attribs(bold, cyan, default))]),
    basicTeletransport(init, Portal, from(1, 2), to(1, 4), ['@'], []).

norule(_).
norule(_, _, _, _, _).
