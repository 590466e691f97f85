:- use_module('pl-man-game/main').

do(get(up)) :- see(normal, up, k).
do(use(right)) :- see(normal, right, 'D').
do(move(right)).
