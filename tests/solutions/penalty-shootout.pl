:- use_module('pl-man-game/main').

% On the penalty spot, the end of the bench is up and to the left, and the scoreboard is below.
do(move(none)) :- see(normal, up-left, '='), see(normal, down-right, 'E').
do(move(none)) :- see(normal, up-left, '='), see(normal, up-right, 'E').
do(move(none)) :- see(normal, up-left, '='), see(normal, right, 'E').
do(use(right)) :- havingObject, see(normal, down, Score), member(Score, ['0', '1', '2']).
do(move(right)) :- see(normal, down, '3').
do(get(left)) :- see(normal, left, o).

do(move(left)) :- see(normal, left, '.').
do(move(up)) :- see(normal, up, '.').
do(move(down)) :- see(normal, down, '.').
do(move(right)) :- see(normal, right, '.').

% Round the bench.
do(move(right)) :- see(normal, up-right, '=').
do(move(right)) :- see(normal, up, '=').
do(move(left)) :- see(normal, down-left, '=').
do(move(left)) :- see(normal, down, '=').
do(move(down)) :- see(normal, down-right, '=').
do(move(down)) :- see(normal, right, '=').
do(move(up)).
