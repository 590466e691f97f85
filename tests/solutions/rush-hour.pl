:- use_module('pl-man-game/main').
:- dynamic heading/1.

heading(right).

opposite(left, right).
opposite(right, left).

ghost(Where) :- see(normal, Where, 'E').

safe(Dir) :- \+ ghost(Dir), \+ ghost(up-Dir), \+ ghost(down-Dir).

threatened :- ghost(up).
threatened :- ghost(down).

turn_round :- retract(heading(Old)), opposite(Old, New), assertz(heading(New)).

do(move(down)) :- see(normal, down, '.').
do(move(none)) :- heading(Dir), see(normal, Dir, '#'), turn_round.
do(move(Dir)) :- heading(Dir), safe(Dir).
do(move(Back)) :- threatened, heading(Dir), opposite(Dir, Back).
do(move(none)).
