:- use_module('pl-man-game/main').

do(get(right)) :- see(normal, right, k).
do(use(left)) :- havingObject, see(normal, left, 'D').
do(move(right)) :- see(normal, right, '.').
do(move(up)) :- see(normal, up, '.').
do(move(down)) :- see(normal, down, '.').
do(move(left)) :- havingObject.
do(move(right)).
