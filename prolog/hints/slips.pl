:- module(slips,
          [ goal_slip/2,
            action_slip/2,
            is_action/1,
            name_loose_variables/3
          ]).

/** <module> Sensors and actions that cannot mean what their author meant

A slip is slip(Code, Culprit, Details), where Culprit is the subterm to point at. Of the `choices`
in Details, plman/diagnosis.py suggests the one that is most like what was `found`.
*/

:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [member/2]).
:- use_module('../debugger/spelling', [term_text/2]).
:- use_module('../game/directions', [side/3, sight_offset/3]).

%!  name_loose_variables(+Clause, +Goals:list, +VariableNames) is det.
%
%   Binds to '$VAR'(Name) each variable that is probably an atom without its quotes: one that
%   appears once, or a ghost's letter that does nothing but stand for what is seen.

name_loose_variables(Clause, Goals, Names) :-
    term_singletons(Clause, Singletons),
    maplist(open_name, Singletons),
    maplist(name_variable(Clause, Goals), Names),
    maplist(close_name, Singletons).

open_name('$VAR'(_)).

close_name('$VAR'(Name)) :-
    ignore(Name = '_').

name_variable(Clause, Goals, Name=Value) :-
    (   (   nonvar(Value)
        ;   memberchk(Name, ['E', 'F']),
            findall(x, ( member(see(_, _, What), Goals), What == Value ), Sightings),
            findall(x, occurs(Value, Clause), Sightings)
        )
    ->  Value = '$VAR'(Name)
    ;   true
    ).

occurs(Variable, Term) :-
    (   compound(Term)
    ->  arg(_, Term, Argument),
        occurs(Variable, Argument)
    ;   Term == Variable
    ).

loose(Term, Name) :-
    nonvar(Term),
    Term = '$VAR'(Name),
    atom(Name).

% Nothing is left to be filled in, so it is right or wrong as it stands.
definite(Term) :-
    ground(Term),
    \+ loose(Term, _),
    \+ ( Term = A-B, ( loose(A, _) ; loose(B, _) ) ).

%!  goal_slip(+Goal, -Slip) is nondet.

goal_slip(see(Mode, Direction, What), Slip) :-
    (   mode_slip(Mode, Slip)
    ;   sight_slip(Mode, Direction, Slip)
    ;   seen_slip(Mode, What, Slip)
    ).
goal_slip(hear(Mode, _), Slip) :-
    mode_slip(Mode, Slip).
goal_slip(havingObject(What), Slip) :-
    nonvar(What),
    having_slip(What, Slip).
goal_slip(doAction(Action), Slip) :-
    action_slip(Action, Slip).

mode_slip(Mode, Slip) :-
    Mode \== normal,
    Mode \== list,
    word_slip(unknown_mode, Mode, [normal, list], Slip).

sight_slip(Mode, Direction, Slip) :-
    (   Mode == list
    ->  \+ side(Direction, _, _),
        sides(Sides),
        word_slip(unknown_line, Direction, Sides, Slip)
    ;   \+ sight_offset(Direction, _, _),
        findall(Known, sight_offset(Known, _, _), Choices),
        word_slip(unknown_neighbour, Direction, Choices, Slip)
    ).

seen_slip(Mode, What, Slip) :-
    (   look_slip(What, Found),
        ( Mode \== list ; string(What) )
    ->  Slip = Found
    ;   Mode == list,
        nonvar(What),
        (   atom(What)
        ->  slip(not_a_list, What, _{}, Slip)
        ;   item(What, Item),
            \+ ( loose(Item, Name), \+ memberchk(Name, ['E', 'F']) ),
            look_slip(Item, Slip)
        )
    ).

item([First|Rest], Item) :-
    (   Item = First
    ;   nonvar(Rest),
        item(Rest, Item)
    ).

look_slip(Look, Slip) :-
    (   string(Look)
    ->  atom_string(Atom, Look),
        term_text(Atom, Meant),
        slip(double_quotes, Look, _{meant: Meant}, Slip)
    ;   loose(Look, Name),
        Name \== '_',
        atom_length(Name, 1),
        slip(unquoted_letter, Look, _{}, Slip)
    ).

having_slip(appearance(Look), Slip) => look_slip(Look, Slip).
having_slip(name(Name), Slip)       => string(Name), look_slip(Name, Slip).
having_slip('$VAR'(Name), Slip) =>
    look_slip('$VAR'(Name), _),
    held_as(Name, '$VAR'(Name), Slip).
having_slip(What, Slip), atomic(What) =>
    \+ integer(What),
    atom_string(Atom, What),
    held_as(Atom, What, Slip).
having_slip(What, Slip) =>
    functor(What, Name, _, _),
    slip(unknown_holding, What, _{word: Name, choices: 'appearance name'}, Slip).

held_as(Atom, Culprit, Slip) :-
    (   atom_length(Atom, 1)
    ->  term_text(havingObject(appearance(Atom)), Meant)
    ;   term_text(havingObject(name(Atom)), Meant)
    ),
    slip(bare_object, Culprit, _{meant: Meant}, Slip).

%!  is_action(@Term) is semidet.

is_action(Term) :-
    nonvar(Term),
    ( aimed(Term, _) ; Term = say(_) ; Term == endGame ),
    !.

aimed(move(Direction),   Direction).
aimed(get(Direction),    Direction).
aimed(drop(Direction),   Direction).
aimed(use(Direction),    Direction).
aimed(use(_, Direction), Direction).

%!  action_slip(?Action, -Slip) is semidet.

action_slip(Action, Slip) :-
    nonvar(Action),
    \+ loose(Action, _),
    (   aimed(Action, Direction)
    ->  \+ side(Direction, _, _),
        Action \== move(none),
        direction_slip(Action, Direction, Slip)
    ;   \+ is_action(Action),
        (   ( side(Action, _, _) ; Action == none )
        ->  term_text(move(Action), Meant),
            slip(unknown_action, Action, _{suggestion: Meant}, Slip)
        ;   functor(Action, Name, _, _),
            term_text(Name, Word),
            slip(unknown_action, Action, _{word: Word, choices: 'move get drop use say'}, Slip)
        )
    ).

direction_slip(Action, Direction, Slip) :-
    sides(Sides),
    (   ( sight_offset(Direction, _, _) ; Direction == none ),
        definite(Direction)
    ->  term_text(Action, Text),
        slip(askew_action, Direction, _{action: Text}, Slip)
    ;   Action = move(_)
    ->  word_slip(unknown_direction, Direction, [none|Sides], Slip)
    ;   word_slip(unknown_direction, Direction, Sides, Slip)
    ).

sides([up, down, left, right]).

% Term is not one of the Choices.
word_slip(Code, Term, Choices, Slip) :-
    (   loose(Term, Name)
    ->  downcase_atom(Name, Word),
        memberchk(Word, Choices),
        slip(capital_word, Term, _{meant: Word}, Slip)
    ;   definite(Term),
        format(atom(Listed), '~w', [Choices]),
        split_string(Listed, ",", "[]", Words),
        atomic_list_concat(Words, ' ', Spaced),
        slip(Code, Term, _{choices: Spaced}, Slip)
    ).

slip(Code, Culprit, Given, slip(Code, Culprit, Details)) :-
    term_text(Culprit, Found),
    put_dict(found, Given, Found, Details).
