:- use_module('pl-man-game/main').

do(move(none)) :- see(normal, up-left, 'E').
do(move(none)) :- see(normal, up-right, 'E').
do(move(none)) :- see(normal, down-left, 'E').
do(move(none)) :- see(normal, down-right, 'E').
do(move(right)) :- see(normal, right, '.').
do(move(down)) :- see(normal, down, '.').
do(move(left)) :- see(normal, left, '.').
do(move(up)) :- see(normal, up, '.').
do(move(none)).
