:- use_module('pl-man-game/main').

side(left).
side(up).
side(down).
side(right).

along(left).
along(right).

do(get(right)) :- see(normal, right, l).
do(move(Dir)) :- side(Dir), see(normal, Dir, '.').
do(move(up)) :- along(Dir), see(normal, Dir, '%'), see(normal, up, ' ').
do(move(down)) :- along(Dir), see(normal, Dir, '%'), see(normal, down, ' ').
do(use(Dir)) :- side(Dir), see(normal, Dir, '%').
do(move(Dir)) :- along(Dir), see(normal, _-Dir, '%').
