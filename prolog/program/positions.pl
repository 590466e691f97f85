:- module(positions,
          [ is_offset/1,
            source_offset/2,
            subterm_offset/3,
            find_subterm/3
          ]).

/** <module> Where in its text a term was read

An offset counts characters from 0. Python turns it into a line and a column.
*/

:- use_module(library(lists), [nth1/3]).

:- meta_predicate subterm_offset(1, +, -), find_subterm(1, +, -).

%!  is_offset(@Term) is semidet.

is_offset(Term) :-
    integer(Term),
    between(0, 16 777 216, Term).

%!  source_offset(+Source, -Offset) is det.

source_offset(source(_, Positions, _), Offset) :-
    arg(1, Positions, Offset).

%!  subterm_offset(:Test, +Source, -Offset) is det.
%
%   Where the first subterm that passes the test starts, or else the whole term.

subterm_offset(Test, Source, Offset) :-
    (   find_subterm(Test, Source, Found)
    ->  Offset = Found
    ;   source_offset(Source, Offset)
    ).

%!  find_subterm(:Test, +Source, -Offset) is semidet.

find_subterm(Test, source(Term, Positions, _), Offset) :-
    subterm(Term, Positions, Subterm, Place),
    call(Test, Subterm),
    !,
    arg(1, Place, Offset).

subterm(Term, parentheses_term_position(_, _, Inner), Subterm, Place) :-
    !,
    subterm(Term, Inner, Subterm, Place).
subterm(Term, Positions, Term, Positions).
subterm(Term, Positions, Subterm, Place) :-
    part(Positions, Term, Part, PartPositions),
    subterm(Part, PartPositions, Subterm, Place).

part(term_position(_, _, _, _, Arguments), Term, Part, Positions) :-
    nth1(N, Arguments, Positions),
    arg(N, Term, Part).
part(brace_term_position(_, _, Positions), {Part}, Part, Positions).
part(list_position(_, _, Items, Tail), List, Part, Positions) :-
    list_part(Items, Tail, List, Part, Positions).

list_part([], Tail, Part, Part, Tail) :-
    Tail \== none.
list_part([Positions|_], _, [Part|_], Part, Positions).
list_part([_|Items], Tail, [_|List], Part, Positions) :-
    list_part(Items, Tail, List, Part, Positions).
