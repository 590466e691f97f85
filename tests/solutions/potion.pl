:- use_module('pl-man-game/main').

side(left).
side(up).
side(down).
side(right).

arrow('>', right).
arrow(v, down).
arrow('<', left).
arrow('^', up).

facing(up, down).
facing(down, up).

do(drop(left)) :- havingObject, see(normal, left, 'U').
do(drop(Other)) :-
    havingObject(appearance(Mine)),
    facing(Shelf, Other), see(normal, Shelf, N), number(N), N < Mine.
do(get(Shelf)) :-
    \+ havingObject,
    facing(Shelf, Other), see(normal, Shelf, N), number(N),
    \+ (see(normal, Other, M), number(M), M < N).
do(move(Dir)) :- side(Dir), see(normal, Dir, '.').
do(move(Dir)) :- see(normal, here, Arrow), arrow(Arrow, Dir).
