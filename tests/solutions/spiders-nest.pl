:- use_module('pl-man-game/main').
:- dynamic thread/1.

opposite(left, right).
opposite(up, down).
opposite(down, up).
opposite(right, left).

beside(Dir, What) :- opposite(Dir, _), see(normal, Dir, What).

spider(Dir, Distance) :- see(list, Dir, Cells), nth1(Distance, Cells, 'S').

cornered :- findall(Dir, beside(Dir, 'S'), [_, _|_]).

lurking(Dir) :- see(normal, Dir-_, 'S').

free(Dir) :- beside(Dir, Cell), member(Cell, [' ', '.']), \+ lurking(Dir).

do(get(right)) :- see(normal, right, g).
do(move(Dir)) :- cornered, free(Dir), asserta(thread(Dir)).
do(use(Dir)) :- spider(Dir, Distance), \+ (spider(_, Nearer), Nearer < Distance).
do(move(none)) :- lurking(_).
do(move(Dir)) :- beside(Dir, '.'), asserta(thread(Dir)).
do(move(Back)) :- retract(thread(Dir)), opposite(Dir, Back).
