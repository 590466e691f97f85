:- module(notes,
          [ clear_notes/0,
            note/3,
            noted/3
          ]).

/** <module> Slips noticed during play that the author of a program should hear about
*/

%!  noted(?Role, ?Code, ?Details:dict) is nondet.

:- dynamic noted/3.

%!  clear_notes is det.

clear_notes :-
    retractall(noted(_, _, _)).

%!  note(+Role, +Code, +Details:dict) is det.
%
%   Only the first note of each kind in a game is kept.

note(Role, Code, Details) :-
    (   noted(Role, Code, _)
    ->  true
    ;   assertz(noted(Role, Code, Details))
    ).
