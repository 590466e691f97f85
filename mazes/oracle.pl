% The oracle
% Say hello to the oracle, ?. It tells you once, a word a turn, which portal to take at each of four
% forks.

map_format_version(1.1).
load_behaviour(basicTeletransport).

map(['#############################',
     '# ## ##### ##### ##### ######',
     '# ...# ....# ....# ....######',
     '#### ##### ##### ##### ######',
     '#############################',
     '# .....................### ##',
     '#......................######',
     '#......................######',
     '#############################']).
map_size(29, 9).
num_dots(80).
pacman_start(1, 2).

initMap :-
    addSolidObject('#'),
    createGameEntity(_, '?', object, 1, 1, active, oracle,
        [name(oracle), solid(true), static(true), use_rule(norule),
         description('Answers those who say hello'), appearance(attribs(bold, black, magenta))]),
    maplist(fork, [4, 10, 16, 22], [to(6, 2), to(12, 2), to(18, 2), to(1, 5)]).

:- dynamic untold/1, greeted/0.

fork(X, Onward) :-
    randomFromList(way(Word, GoodY, BadY), [way(up, 1, 3), way(down, 3, 1)]),
    assertz(untold(Word)),
    portal(X, GoodY, Onward),
    portal(X, BadY, to(26, 5)).

portal(X, Y, To) :-
    createGameEntity(Portal, 'O', object, X, Y, active, basicTeletransport,
        [name(portal), solid(false), static(true), use_rule(norule),
         description('Takes you somewhere else'), appearance(attribs(bold, cyan, default))]),
    basicTeletransport(init, Portal, from(X, Y), To, ['@'], []).

% One word a turn, and only once.
oracle(Oracle) :-
    (   greeted
    ->  true
    ;   hear(Oracle, normal, msg(plman, _, hello)),
        assertz(greeted)
    ),
    retract(untold(Word)),
    doAction(Oracle, say(Word)).

norule(_).
norule(_, _, _, _, _).
