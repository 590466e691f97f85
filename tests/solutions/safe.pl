:- use_module('pl-man-game/main').

opposite(left, right).
opposite(right, left).
opposite(up, down).
opposite(down, up).

just_before(b, c).
just_before(Face, Written) :-
    number(Face), atom(Written), atom_number(Written, Wanted), Wanted =:= (Face + 1) mod 10.

ready :-
    opposite(Dial, Wall), see(normal, Dial, Face), see(normal, Wall, Written),
    just_before(Face, Written).

do(move(none)) :- see(normal, here, '_'), \+ ready.
do(move(none)) :- see(normal, up-_, 'E').
do(move(none)) :- see(normal, down-_, 'E').
do(move(Dir)) :- opposite(Dir, _), see(normal, Dir, '.').
do(move(Dir)) :- opposite(Dir, _), see(normal, Dir, '_').
do(move(none)).
