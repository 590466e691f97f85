:- use_module('pl-man-game/main').

side(left).
side(up).
side(down).
side(right).

do(get(Dir)) :- \+ havingObject, side(Dir), see(normal, Dir, g).
do(move(Dir)) :- side(Dir), see(normal, Dir, '.').
do(use(Dir)) :- side(Dir), see(normal, Dir, 'E').
