:- module(lasting,
          [ with_last/3,
            without/3,
            with_nth0/4
          ]).

/** <module> List edits whose results may be linked into a record

library(lists) builds a list front to back and binds each tail later, which backtracking can undo.
These predicates build back to front. They never copy or compare the elements.
*/

%!  with_last(+List, +Item, -Longer) is det.

with_last([], Item, Longer) :-
    Longer = [Item].
with_last([First|Rest], Item, Longer) :-
    with_last(Rest, Item, LongerRest),
    Longer = [First|LongerRest].

%!  without(+List, +Record, -Shorter) is det.
%
%   Shorter is List less that very Record, if it is there.

without([], _, []).
without([First|Rest], Record, Shorter) :-
    (   same_term(First, Record)
    ->  Shorter = Rest
    ;   without(Rest, Record, ShorterRest),
        Shorter = [First|ShorterRest]
    ).

%!  with_nth0(+Index, +List, +Item, -Edited) is semidet.

with_nth0(Index, [First|Rest], Item, Edited) :-
    (   Index =:= 0
    ->  Edited = [Item|Rest]
    ;   Next is Index - 1,
        with_nth0(Next, Rest, Item, EditedRest),
        Edited = [First|EditedRest]
    ).
