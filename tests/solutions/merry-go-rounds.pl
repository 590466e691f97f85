:- use_module('pl-man-game/main').

% At a gate, get on right behind a ghost.
do(move(up)) :- see(normal, left, '|'), see(normal, up-left, 'E').
do(move(up)) :- see(normal, left, '!'), see(normal, up-right, 'E').
do(move(none)) :- see(normal, left, '|'), see(normal, up, '.').
do(move(none)) :- see(normal, left, '!'), see(normal, up, '.').
do(move(none)) :- see(normal, up, 'E').

% Ride.
do(move(right)) :- see(normal, down-right, '!'), see(normal, right, '.').
do(move(left)) :- see(normal, left, '.').
do(move(up)) :- see(normal, up, '.').
do(move(right)) :- see(normal, right, '.').

% Get off.
do(move(left)) :- see(normal, down, '|').
do(move(right)) :- see(normal, down, '!').
do(move(down)).
