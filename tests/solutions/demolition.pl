:- use_module('pl-man-game/main').
:- dynamic pacing/1.

pacing(up).

opposite(left, right).
opposite(up, down).
opposite(down, up).
opposite(right, left).

target('%').
target('H').

in_sight(What, Dir) :- opposite(Dir, _), see(list, Dir, Cells), member(What, Cells).

do(get(right)) :- see(normal, right, z).
do(move(none)) :- in_sight('*', _).
do(use(Dir)) :- target(Target), in_sight(Target, Dir).
do(move(Dir)) :- in_sight('.', Dir).
do(move(Dir)) :- pacing(Dir), see(normal, Dir, ' ').
do(move(none)) :- retract(pacing(Old)), opposite(Old, New), assertz(pacing(New)).
