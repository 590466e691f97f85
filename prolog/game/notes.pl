:- module(notes,
          [ clear_notes/0,
            note/3,
            note_choice/2,
            note_at/3,
            noted/4,
            withdraw_note/1,
            choice_goal/3,
            last_choice/1
          ]).

/** <module> Slips noticed during play that the author of a program should hear about
*/

:- use_module(score, [counter/2]).

%!  noted(?Role, ?Code, ?Offset, ?Details:dict) is nondet.
%
%   Offset is in the program's text, or @(none).

:- dynamic noted/4.

%!  clear_notes is det.

clear_notes :-
    retractall(noted(_, _, _, _)),
    nb_setval(plman_choice, @(none)).

%!  note(+Role, +Code, +Details:dict) is det.
%
%   Only the first note of each kind in a game is kept.

note(Role, Code, Details) :-
    add_note(Role, Code, @(none), Details).

%!  note_choice(+Code, +Details:dict) is det.
%!  note_at(+Offset, +Code, +Details:dict) is det.
%
%   A note about the controller in this turn: at the clause that chose the action, or at Offset.

note_choice(Code, Details) :-
    last_choice(Offset),
    note_at(Offset, Code, Details).

note_at(Offset, Code, Details) :-
    counter(moves, Played),
    Turn is Played + 1,
    put_dict(turn, Details, Turn, Dated),
    add_note(controller, Code, Offset, Dated).

add_note(Role, Code, Offset, Details) :-
    (   noted(Role, Code, _, _)
    ->  true
    ;   assertz(noted(Role, Code, Offset, Details))
    ).

%!  withdraw_note(+Code) is det.

withdraw_note(Code) :-
    retractall(noted(_, Code, _, _)).

%!  choice_goal(+Kind, +Offset, -Goal) is det.
%!  last_choice(-Offset) is det.
%
%   A clause calls Goal to say that it chooses the action: see hints/choices.pl.

choice_goal(backtrackable, Offset, b_setval(plman_choice, Offset)).
choice_goal(lasting,       Offset, nb_setval(plman_choice, Offset)).

last_choice(Offset) :-
    nb_getval(plman_choice, Offset).
