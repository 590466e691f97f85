:- use_module('pl-man-game/main').

do(move(right)) :- see(normal, here, a).
do(move(down)) :- see(normal, here, b).
do(move(left)) :- see(normal, here, c).
do(move(left)) :- see(normal, left, '.').
do(move(up)) :- see(normal, up, '.').
do(move(down)) :- see(normal, down, '.').
do(move(right)) :- see(normal, right, '.').
do(move(right)) :- see(normal, right, a).
do(move(down)) :- see(normal, down, b).
do(move(right)) :- see(normal, right, c).
