:- use_module('pl-man-game/main').

do(move(up)) :- see(normal, here, '^').
do(move(down)) :- see(normal, here, v).
do(move(left)) :- see(normal, here, '<').
do(move(up)) :- see(normal, up, '.').
do(move(down)) :- see(normal, down, '.').
do(move(right)).
