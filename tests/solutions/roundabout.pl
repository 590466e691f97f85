:- use_module('pl-man-game/main').
:- dynamic heading/1.

heading(up).

turn(up, right).
turn(right, down).
turn(down, left).
turn(left, up).

beside(Dir, What) :- turn(Dir, _), see(normal, Dir, What).

do(get(Dir)) :- beside(Dir, k).
do(use(Dir)) :- havingObject, beside(Dir, 'D').
do(move(Dir)) :- beside(Dir, '.').
do(move(Dir)) :- heading(Dir), see(normal, Dir, ' ').
do(move(none)) :- retract(heading(Old)), turn(Old, New), assertz(heading(New)).
