:- use_module('pl-man-game/main').
:- dynamic answer/1.

side(right).
side(up).
side(down).
side(left).

result(+, A, B, R) :- R is A + B.
result(-, A, B, R) :- R is A - B.
result(*, A, B, R) :- R is A * B.
result(/, A, B, R) :- R is A // B.

sum_on_the_door(R) :-
    see(normal, left, Sign), see(normal, up-left, A), see(normal, down-left, B),
    number(A), number(B), result(Sign, A, B, R).

do(move(right)) :- \+ answer(_), sum_on_the_door(R), assertz(answer(R)).
do(get(up)) :- \+ havingObject, answer(R), see(normal, up, R).
do(use(left)) :- havingObject, sum_on_the_door(_).
do(move(Dir)) :- side(Dir), see(normal, Dir, '.').
do(move(left)).
