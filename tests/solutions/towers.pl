:- use_module('pl-man-game/main').
:- dynamic column/1, tower/2, target/1, job/1.

column(1).

side(left).
side(up).
side(down).
side(right).

hanoi(0, _, _, _).
hanoi(N, From, To, Spare) :-
    N > 0, Above is N - 1,
    hanoi(Above, From, Spare, To),
    assertz(job(From)), assertz(job(To)),
    hanoi(Above, Spare, To, From).

walk(Steps) :- retract(column(Old)), New is Old + Steps, assertz(column(New)).

read_sign('*') :- column(X), assertz(target(X)).
read_sign(Digit) :- atom_number(Digit, Height), column(X), assertz(tower(X, Height)).

work(X, X, use(down)) :- retract(job(X)).
work(X, Job, move(right)) :- X < Job, walk(1).
work(X, Job, move(left)) :- X > Job, walk(-1).

do(get(right)) :- see(normal, right, c).
do(Action) :- job(Job), column(X), work(X, Job, Action).
do(move(none)) :-
    see(normal, right, 'D'), tower(From, Height), target(To),
    member(Spare, [5, 9, 13]), Spare \= From, Spare \= To,
    hanoi(Height, From, To, Spare).
do(move(right)) :- see(normal, up, Sign), read_sign(Sign), walk(1).
do(move(Dir)) :- side(Dir), see(normal, Dir, '.'), walk(1).
do(move(right)).
