:- use_module('pl-man-game/main').

side(left).
side(up).
side(down).
side(right).

count_stars([], 0).
count_stars(['*'|Cells], N) :- count_stars(Cells, Rest), N is Rest + 1.
count_stars([Cell|Cells], N) :- Cell \= '*', count_stars(Cells, N).

stars_behind_portal(Dir, N) :- see(list, Dir, ['O'|Cells]), count_stars(Cells, N).

do(move(none)) :- see(normal, here, 'O').
do(move(Dir)) :- side(Dir), see(normal, Dir, '.').
do(move(Dir)) :- stars_behind_portal(Dir, N), \+ (stars_behind_portal(_, More), More > N).
