:- use_module('pl-man-game/main').
:- dynamic sheep/1.

sheep(0).

side(left).
side(up).
side(down).
side(right).

count(Change) :- retract(sheep(Old)), New is Old + Change, assertz(sheep(New)).

do(move(right)) :- see(normal, up, 'S'), count(1).
do(move(down)) :- see(normal, down, 'O'), sheep(1).
do(move(right)) :- see(normal, down, 'O'), count(-1).
do(move(Dir)) :- side(Dir), see(normal, Dir, '.').
do(move(right)).
