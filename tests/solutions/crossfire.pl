:- use_module('pl-man-game/main').
:- dynamic pacing/1.

pacing(down).

opposite(left, right).
opposite(up, down).
opposite(down, up).
opposite(right, left).

% The arrow that comes from each side.
arrow(left, '>').
arrow(right, '<').

free(Dir) :- see(normal, Dir, Cell), member(Cell, [' ', '.', ':']).

safe(none) :- \+ (arrow(Side, Arrow), see(normal, Side, Arrow)).
safe(Dir) :-
    member(Dir, [up, down]), free(Dir),
    \+ (arrow(Side, Arrow), see(normal, Dir-Side, Arrow)).
safe(Dir) :- arrow(Dir, Arrow), free(Dir), \+ see(list, Dir, [_, Arrow|_]).

wish(Dir) :- opposite(Dir, _), see(normal, Dir, '.').
wish(Dir) :- opposite(Dir, _), see(list, Dir, Cells), memberchk('.', Cells).
wish(Dir) :- pacing(Dir).
wish(Dir) :- member(Dir, [none, up, down, left, right]).

turn_at_the_wall :-
    pacing(Old), see(normal, Old, '#'),
    retract(pacing(Old)), opposite(Old, New), assertz(pacing(New)).

do(move(Dir)) :- ignore(turn_at_the_wall), wish(Dir), safe(Dir).
