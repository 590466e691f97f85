:- module(pane,
          [ start_pane/0,
            show/2,
            show_term/2,
            writing_options/4
          ]).

/** <module> The message pane, where all that a program prints goes
*/

:- use_module(library(apply), [foldl/5]).
:- use_module('../game/notes', [note/3]).
:- use_module('../game/records').
:- use_module('../game/score', [counter/2]).
:- use_module('../game/tape', [record/1, unicode_text/2]).
:- use_module(limits, [limit/2]).
:- use_module(namespace, [program_module/2]).

% How many characters a program has printed, in the turn numbered `turn` and in the game.
:- layout(printed, [turn, in_turn, in_game]).
:- layout(pane, [controller, maze]).

%!  start_pane is det.

start_pane :-
    fields(Controller, printed{turn: 0, in_turn: 0, in_game: 0}),
    fields(Maze, printed{turn: 0, in_turn: 0, in_game: 0}),
    start(pane{controller: Controller, maze: Maze}).

%!  show(+Role, +Text) is det.

show(Role, Text) :-
    channel(Role, Text, Printed, Event),
    fields(Printed, printed{turn: Turn, in_turn: InTurn0, in_game: InGame0}),
    string_length(Text, Length),
    counter(moves, Now),
    (   Turn == Now
    ->  InTurn is InTurn0 + Length
    ;   InTurn = Length
    ),
    InGame is InGame0 + Length,
    update(Printed, printed{turn: Now, in_turn: InTurn, in_game: InGame}),
    limit(turn_output, TurnLimit),
    limit(recorded_output, RecordedLimit),
    (   InTurn > TurnLimit
    ->  throw(stop(output_limit))
    ;   InGame > RecordedLimit
    ->  note(Role, output_cut, _{})
    ;   Length > 0
    ->  record(Event)
    ;   true
    ).

channel(controller, Text, Printed, write(Text)) :- state(pane{controller: Printed}).
channel(maze, Text, Printed, message(Text))     :- state(pane{maze: Printed}).

%!  show_term(+Role, ?Term) is det.
%
%   PLMan's write/1, which quotes inside compound terms only.

show_term(Role, Term) :-
    (   ( atom(Term) ; string(Term) )
    ->  unicode_text(Term, Text)
    ;   var(Term)
    ->  Text = '_NOT_INSTANTIATED_'
    ;   writing_options(Role, Term, [quoted(true), numbervars(true)], Options),
        format(string(Text), '~W', [Term, Options])
    ),
    show(Role, Text).

%!  writing_options(+Role, ?Term, +Layout:list, -Options:list) is det.
%
%   A term is written with the program's own operators. Its variables are numbered, because their
%   usual names are addresses, which differ from one playing of a game to the next.

writing_options(Role, Term, Layout, [module(Module), variable_names(Names)|Layout]) :-
    once(program_module(Role, Module)),
    term_variables(Term, Variables),
    foldl(name_variable, Variables, Names, 1, _).

name_variable(Variable, Name = Variable, Number, Next) :-
    atom_concat('_G', Number, Name),
    Next is Number + 1.
