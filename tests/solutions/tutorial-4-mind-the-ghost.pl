:- use_module('pl-man-game/main').

do(move(none)) :- see(normal, up-right, 'E').
do(move(none)) :- see(normal, right, 'E').
do(move(right)).
