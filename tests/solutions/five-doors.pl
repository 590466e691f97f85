:- use_module('pl-man-game/main').

side(left).
side(up).
side(down).
side(right).

opens(r, 'R').
opens(g, 'G').
opens(b, 'B').

do(use(right)) :- see(normal, right, Door), havingObject(appearance(Key)), opens(Key, Door).
do(drop(left)) :- see(normal, right, Door), opens(_, Door), havingObject.
do(get(Dir)) :- see(normal, right, Door), opens(Key, Door), see(normal, Dir, Key).
do(move(Dir)) :- side(Dir), see(normal, Dir, '.').
