:- use_module('pl-man-game/main').

do(move(down)) :- see(normal, down, '.').
do(move(right)).
