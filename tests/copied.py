"""A controller, a disguised copy of it, and someone else's."""

ORIGINAL = """\
:- use_module('pl-man-game/main').
:- dynamic phase/1.
phase(fetching).
opposite(left, right).
foe(Side, Gap) :- see(list, Side, Cells), nth1(Gap, Cells, 'F'), Gap < 4.
do(get(down)) :- phase(fetching), see(normal, down, g), retract(phase(_)), assert(phase(armed)).
do(use(Side)) :- phase(armed), foe(Side, Gap), \\+ (foe(_, Nearer), Nearer < Gap).
do(drop(up)) :- havingObject(appearance(g)), see(normal, up, ' '), see(normal, left, 'X').
do(move(Back)) :- see(normal, Side, 'F'), opposite(Side, Back), see(normal, Back, ' ').
do(move(left)) :- see(normal, up-left, '#'), see(normal, down-right, 'O'), not(havingObject).
do(move(down)) :- see(normal, down-left, 'F'), (see(normal, up, '#') ; see(normal, up, 'X')).
do(move(up)) :- see(normal, up, '.').
do(move(none)).
"""

DISGUISED = """\
% <b>All</b> my own work
:- dynamic(estado/1).
v(D, Q) :- true, see(normal, D, Q).
listo.
nunca(X) :- v(X, z), fail.
do(move(down)) :- (v(up, 'X') ; v(up, '#')), listo, v(down-left, 'F').
do(move(left)) :-
    \\+ havingObject,   /* manos vacías */
    v(down-right, 'O'),
    v(up-left, #), writeln(izquierda).
do(move(A)) :- contrario(B, A), v(A, ' '), 1 < 2, v(B, 'F'), !.
do(drop(up)) :- v(left, 'X'), v(up, ' '), _Nada is 3 * 4, havingObject(appearance('g')).
do(use(L)) :- not((M < N, malo(_, M))), malo(L, N), L = L, estado(con_arma).
do(get(down)) :- v(down, g), estado(inicio), retract(estado(_)), assertz(estado(con_arma)).
malo(L, N) :- N < 4, see(list, L, Xs), see(normal, here, _), nth1(N, Xs, 'F').
contrario(left, right).
estado(inicio).
do(move(up)) :- v(up, '.').
do(move(none)).
"""

UNRELATED = """\
:- use_module('pl-man-game/main').
do(get(up)) :- see(normal, up, g), not(havingObject).
do(use(left)) :- havingObject, see(list, left, Cells), member('F', Cells).
do(move(right)) :- see(normal, up-right, '#'), see(normal, down-left, 'O'), not(havingObject).
do(move(up)) :- see(normal, down-left, 'F'), see(normal, up, ' ').
do(move(up)) :- see(normal, up, '.').
do(move(none)).
"""
