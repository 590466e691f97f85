:- use_module('pl-man-game/main').

do(move(up)) :- see(normal, up, '.').
do(move(down)) :- see(normal, down, '.').
do(move(right)) :- see(normal, right, '.').
do(move(left)) :- see(normal, left, '.').

% Leave the niche right behind an arrow.
do(move(down)) :- see(normal, down-left, '<').
do(move(up)) :- see(normal, up-left, '<').
do(move(down)) :- see(normal, down-right, '>').
do(move(up)) :- see(normal, up-right, '>').
do(move(none)).
