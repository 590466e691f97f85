:- use_module('pl-man-game/main').
:- dynamic greeted/0, advice/1.

side(left).
side(up).
side(down).
side(right).

at_a_fork :- see(normal, up, 'O'), see(normal, down, 'O').

do(say(hello)) :- \+ greeted, assertz(greeted).
do(move(none)) :- hear(normal, msg(oracle, _, Word)), assertz(advice(Word)).
do(move(Dir)) :- at_a_fork, retract(advice(Dir)).
do(move(Dir)) :- side(Dir), see(normal, Dir, '.').
do(move(none)).
