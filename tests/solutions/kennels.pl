:- use_module('pl-man-game/main').
:- dynamic thread/1.

opposite(left, right).
opposite(up, down).
opposite(down, up).
opposite(right, left).

hound(Dir, Distance) :- see(list, Dir, Cells), nth1(Distance, Cells, 'H').

do(get(right)) :- see(normal, right, g).
do(use(Dir)) :- hound(Dir, Distance), \+ (hound(_, Nearer), Nearer < Distance).
do(move(Dir)) :- opposite(Dir, _), see(normal, Dir, '.'), asserta(thread(Dir)).
do(move(Back)) :- retract(thread(Dir)), opposite(Dir, Back).
