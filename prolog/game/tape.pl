:- module(tape,
          [ start_tape/1,
            recording/0,
            record/1,
            record_turn/1,
            recorded_turns/1,
            json_value/2,
            unicode_text/2,
            brief_text/2
          ]).

/** <module> The recording of a game

An event is a term such as move(Id, X, Y) whose arguments janus can convert. The atom `turn`
separates the turns. docs/replays.md lists the events.
*/

:- use_module(notes, [note/3]).
:- use_module(records).

:- layout(tape, [on, newest_first]).

%!  start_tape(+On:boolean) is det.

start_tape(On) :-
    start(tape{on: On, newest_first: []}).

%!  recording is semidet.

recording :-
    state(tape{on: true}).

%!  record(+Event) is det.

record(Event) :-
    nb_getval(plman_tape, Tape),
    fields(Tape, tape{on: On, newest_first: Events}),
    (   On == true
    ->  update(Tape, tape{newest_first: [Event|Events]})
    ;   true
    ).

%!  record_turn(+Moves:integer) is det.
%
%   Opens the turn that follows Moves moves. A tape that has grown too long for the engine's memory
%   stops there, and the game goes on. Measuring it is slow, so that is done only now and then.

record_turn(Moves) :-
    (   Moves mod 128 =:= 127,
        state(tape{on: true, newest_first: Events}),
        length(Events, Length),
        Length > 350 000
    ->  update(tape{on: false}),
        note(controller, replay_cut, _{moves: Moves})
    ;   record(turn)
    ).

%!  recorded_turns(-Turns:list(list(list))) is det.
%
%   The events of the set-up and of each turn, each as [Name|Arguments].

recorded_turns(Turns) :-
    state(tape{newest_first: Events}),
    rewind(Events, [], [], Turns).

rewind([], Turn, Turns, [Turn|Turns]).
rewind([Event|Events], Turn, Later, Turns) :-
    (   Event == turn
    ->  rewind(Events, [], [Turn|Later], Turns)
    ;   Event =.. Items,
        rewind(Events, [Items|Turn], Later, Turns)
    ).

%!  json_value(+Term, -Value) is det.
%
%   Atoms and ordinary integers stand for themselves, and any other term becomes text.

json_value(Term, Value) :-
    (   atom(Term)
    ->  unicode_text(Term, Value)
    ;   integer(Term),
        abs(Term) < 1 << 53
    ->  Value = Term
    ;   brief_text(Term, Value)
    ).

%!  unicode_text(+Atomic, -Text:atom) is det.
%
%   Raises an error for half of a surrogate pair, which an atom can hold and janus cannot convert.

unicode_text(Atomic, Text) :-
    (   blob(Atomic, text)
    ->  Text = Atomic
    ;   format(atom(Text), '~w', [Atomic])
    ).

%!  brief_text(+Term, -Text:atom) is det.
%
%   Term as it would be typed, cut short if it is large or cyclic.

brief_text(Term, Text) :-
    copy_term_nat(Term, Copy),
    term_variables(Copy, Variables),
    anonymous(Variables),
    Options = [quoted(true), numbervars(true), max_depth(8), module(system)],
    format(atom(Whole), '~W', [Copy, Options]),
    (   sub_atom(Whole, 0, 200, _, Start)
    ->  atom_concat(Start, '...', Text)
    ;   Text = Whole
    ).

anonymous([]).
anonymous(['$VAR'('_')|Variables]) :-
    anonymous(Variables).
