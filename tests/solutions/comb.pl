:- use_module('pl-man-game/main').

do(move(up)) :- see(normal, up, '.').
do(move(down)) :- see(normal, down, '.').
do(move(up)) :- see(normal, left, '#'), see(normal, right, '#'), see(normal, down, '#').
do(move(down)) :- see(normal, left, '#'), see(normal, right, '#').
do(move(right)).
