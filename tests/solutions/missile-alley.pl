:- use_module('pl-man-game/main').
:- dynamic hiding/2.

opposite(left, right).
opposite(up, down).
opposite(down, up).
opposite(right, left).

incoming(Dir) :- see(list, Dir, Cells), append(_, ['*'|Beyond], Cells), member('M', Beyond).

cover(Side) :- member(Side, [up, down]), see(normal, Side, Cell), member(Cell, [' ', '.']).

do(move(Out)) :- hiding(Out, Away), see(normal, Out-Away, '*'), retract(hiding(Out, Away)).
do(move(none)) :- hiding(_, _).
do(move(Side)) :-
    incoming(Dir), cover(Side),
    opposite(Side, Out), opposite(Dir, Away), assertz(hiding(Out, Away)).
do(move(Away)) :- incoming(Dir), opposite(Dir, Away).
do(move(Dir)) :- member(Dir, [up, down, left, right]), see(list, Dir, Cells), member('.', Cells).
do(move(Out)) :- cover(Out).
