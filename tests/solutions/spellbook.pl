:- use_module('pl-man-game/main').

side(left).
side(up).
side(down).
side(right).

spell('*', melt).
spell('~', dry).
spell('T', burn).
spell('&', douse).

do(get(right)) :- see(normal, right, '!').
do(move(Dir)) :- side(Dir), see(normal, Dir, '.').
do(use(Spell, Dir)) :- side(Dir), see(normal, Dir, Obstacle), spell(Obstacle, Spell).
