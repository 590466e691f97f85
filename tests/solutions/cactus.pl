:- use_module('pl-man-game/main').

do(move(none)) :- see(normal, up-right, 'E').
do(move(none)) :- see(normal, right, 'E').
do(get(up)) :- see(normal, up, k).
do(use(right)) :- see(normal, right, 'D').

% Up: the trunk before the ground, and the arms before the trunk.
do(move(up)) :- see(normal, down, '='), see(normal, up, '.').
do(move(left)) :- see(normal, left, '.').
do(move(right)) :- see(normal, right, '.').
do(move(up)) :- see(normal, up, '.').

% Down: a right arm is left by its elbow and then its shoulder.
do(move(down)) :- see(normal, down, ' ').
do(move(left)) :- see(normal, right, '#'), see(normal, down, '#').
do(move(left)) :- see(normal, down, '#'), see(normal, down-left, ' ').
do(move(right)).
