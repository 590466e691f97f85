:- use_module('pl-man-game/main').

opposite(left, right).
opposite(right, left).

hole(up).
hole(down).

do(get(Ahead)) :- opposite(Ahead, _), see(normal, Ahead, m).
do(drop(Hole)) :-
    havingObject, see(normal, _, '%'), hole(Hole), see(normal, Hole, ' ').

% Two steps back.
do(move(Back)) :- opposite(Ahead, Back), see(normal, Ahead, '%').
do(move(Back)) :- opposite(Ahead, Back), hole(Hole), see(normal, Hole-Ahead, m).

do(move(down)) :- see(normal, down, '.').
do(move(left)) :- see(normal, _, '=').
do(move(right)).
