% The towers of Hanoi
% Move the tower to the peg under the *. The crane, c, lifts and lowers one disc, never onto a
% smaller one.

map_format_version(1.1).

map(['#########################',
     '#########################',
     '# ......................#',
     '#####|###|###|###.......#',
     '#####|###|###|###.......#',
     '#####|###|###|###.......#',
     '#####|###|###|###.......#',
     '#####|###|###|###.......#',
     '#########################']).
map_size(25, 9).
num_dots(57).
pacman_start(1, 2).

initMap :-
    addSolidObject(['#', '|', '*', '1', '2', '3', '4', '5']),
    createGameEntity(_, c, object, 2, 2, inactive, norule,
        [name(crane), solid(false), static(false), use_rule(crane),
         description('Lifts a disc, or lowers the one that it holds'), appearance(attribs(bold, cyan, default))]),
    createGameEntity(Gate, 'D', object, 15, 2, inactive, norule,
        [name(gate), solid(true), static(true), use_rule(norule),
         description('Opens when the tower has been moved'), appearance(attribs(bold, black, yellow))]),
    randomFromList(Discs, [[1, 2, 3], [1, 2, 3, 4], [1, 2, 3, 4, 5]]),
    randomPermutation([5, 9, 13], [From, To, Spare]),
    stack(From, Discs),
    stack(To, []),
    stack(Spare, []),
    assertz(goal(To, Discs, Gate)),
    length(Discs, Height),
    draw(From, 1, Height),
    draw(To, 1, '*').

:- dynamic peg/2, lifted/1, goal/3.

% Fails, which is an erroneous action, for a move that is against the rules.
crane(_, _, X, 3, down) :-
    peg(X, Discs),
    (   lifted(Disc)
    ->  \+ (Discs = [Top|_], Top < Disc),
        retract(lifted(Disc)),
        stack(X, [Disc|Discs])
    ;   Discs = [Top|Rest],
        assertz(lifted(Top)),
        stack(X, Rest)
    ),
    forall((goal(To, All, Gate), peg(To, All)), destroyGameEntity(Gate)).

stack(X, Discs) :-
    retractall(peg(X, _)),
    assertz(peg(X, Discs)),
    append(['|', '|', '|', '|', '|'], Discs, Padded),
    append(_, [A, B, C, D, E], Padded),
    !,
    maplist(draw(X), [3, 4, 5, 6, 7], [A, B, C, D, E]).

draw(X, Y, What) :-
    atomic_list_concat([What], Character),
    setDCellContent(X, Y, Character).

norule(_).
norule(_, _, _, _, _).
