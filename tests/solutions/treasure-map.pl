:- use_module('pl-man-game/main').
:- dynamic at/2, clue/2.

at(1, 1).

offset(left, -1, 0).
offset(up, 0, -1).
offset(down, 0, 1).
offset(right, 1, 0).

step(Dir) :-
    retract(at(X0, Y0)), offset(Dir, DX, DY),
    X is X0 + DX, Y is Y0 + DY, assertz(at(X, Y)).

towards(X, _, right) :- at(Here, _), Here < X.
towards(X, _, left) :- at(Here, _), Here > X.
towards(_, Y, down) :- at(_, Here), Here < Y.
towards(_, Y, up) :- at(_, Here), Here > Y.

do(move(none)) :-
    hear(normal, msg(column, _, X)), hear(normal, msg(row, _, Y)), assertz(clue(X, Y)).
do(get(right)) :- see(normal, right, s).
do(use(down)) :- at(X, Y), retract(clue(X, Y)).
do(move(Dir)) :- clue(X, Y), towards(X, Y, Dir), step(Dir).
do(move(Dir)) :- offset(Dir, _, _), see(normal, Dir, '.').
