% The treasure map
% You start at column 1, row 1. Voices name a place: stand there and use the spade, s, for the next
% clue. One wrong dig breaks it.

map_format_version(1.1).

map(['#######################',
     '#             ##......#',
     '# T T T T T T ##......#',
     '#             ##......#',
     '# T T T T T T ##......#',
     '#             ##......#',
     '# T T T T T T ##......#',
     '#             ........#',
     '#######################']).
map_size(23, 9).
num_dots(44).
pacman_start(1, 1).

initMap :-
    addSolidObject(['#', 'T']),
    createGameEntity(_, s, object, 2, 1, inactive, norule,
        [name(spade), solid(false), static(false), use_rule(dig),
         description('Breaks if it strikes bare ground'), appearance(attribs(bold, yellow, default))]),
    createGameEntity(Gate, 'D', object, 14, 7, inactive, norule,
        [name(gate), solid(true), static(true), use_rule(norule),
         description('Opens after the last dig'), appearance(attribs(bold, black, yellow))]),
    createGameEntity(Column, '', non_interactive, 1, 1, inactive, norule, [name(column)]),
    createGameEntity(Row, '', non_interactive, 1, 1, inactive, norule, [name(row)]),
    assertz(voices(Column, Row)),
    assertz(gate(Gate)),
    randomPermutation([3, 5, 7, 9, 11], [X1, X2, X3|_]),
    maplist(bury, [X1, X2, X3, 13], [[3, 5, 7], [1, 3, 5], [1, 3, 5, 7], [7]]),
    tell_next_clue.

:- dynamic voices/2, gate/1, buried/2.

bury(X, Rows) :-
    randomFromList(Y, Rows),
    assertz(buried(X, Y)).

% The player's neighbouring cell is given to a use rule, but the digging is done underfoot.
dig(Spade, Player, _, _, _) :-
    entityLocation(Player, X, Y, _),
    (   once(buried(ClueX, ClueY)),
        X-Y == ClueX-ClueY
    ->  retract(buried(X, Y)),
        setDCellContent(X, Y, x),
        tell_next_clue
    ;   destroyGameEntity(Spade)
    ).

tell_next_clue :-
    (   buried(X, Y)
    ->  voices(Column, Row),
        whisper(Column, X),
        whisper(Row, Y)
    ;   gate(Gate),
        destroyGameEntity(Gate)
    ).

whisper(Voice, Number) :-
    entityLocation(_, X, Y, '@'),
    changeEntityLocation(Voice, X, Y, _, _),
    doAction(Voice, say(Number)).

norule(_).
norule(_, _, _, _, _).
