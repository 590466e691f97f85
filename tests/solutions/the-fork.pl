:- use_module('pl-man-game/main').
:- dynamic good_way/1.

side(left).
side(up).
side(down).
side(right).

do(move(right)) :- see(normal, up, '^'), assertz(good_way(up)).
do(move(right)) :- see(normal, up, '>'), assertz(good_way(right)).
do(move(right)) :- see(normal, up, v), assertz(good_way(down)).
do(move(Dir)) :- good_way(Dir), see(normal, Dir, 'O').
do(move(Dir)) :- side(Dir), see(normal, Dir, '.').
do(move(none)).
