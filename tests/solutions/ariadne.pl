:- use_module('pl-man-game/main').
:- dynamic thread/1.

opposite(left, right).
opposite(up, down).
opposite(down, up).
opposite(right, left).

beside(Dir, What) :- opposite(Dir, _), see(normal, Dir, What).

do(get(Dir)) :- beside(Dir, k).
do(use(Dir)) :- havingObject, beside(Dir, 'D').
do(move(Dir)) :- beside(Dir, '.'), asserta(thread(Dir)).
do(move(Back)) :- retract(thread(Dir)), opposite(Dir, Back).
