:- use_module('pl-man-game/main').

do(move(none)) :- see(normal, up-right, v).
do(move(none)) :- see(normal, up, 'E').
do(move(none)) :- see(normal, up-right, 'E').
do(move(none)) :- see(normal, down, 'E').
do(move(none)) :- see(normal, down-right, 'E').

do(get(left)) :- see(normal, left, k).
do(move(left)) :- see(normal, left, 'O').
do(use(right)) :- see(normal, right, 'D').

do(move(up)) :- see(normal, up, '.').
do(move(down)) :- see(normal, down, '.').
do(move(left)) :- see(normal, left, '.').
do(move(right)) :- see(normal, right, '.').

do(move(down)) :- see(normal, left, '#'), see(normal, up, '#'), see(normal, right, '#').
do(move(none)).
