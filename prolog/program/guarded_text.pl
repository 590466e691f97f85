:- module(guarded_text,
          [ text_goal/3
          ]).

/** <module> Reading and writing, without streams

All output goes to the message pane, and input is always at its end.
*/

:- use_module(library(apply), [foldl/4, include/3]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [member/2]).
:- use_module(compiler, [bare/2, run/2]).
:- use_module(guarded_arithmetic, [settle/3]).
:- use_module(limits, [limit/2]).
:- use_module(namespace, [own_predicate/3, program_module/2]).
:- use_module(pane, [show/2, show_term/2, writing_options/4]).

:- public
    on_terminal/1, write_line/2, write_with/3, print_format/3, print_writef/3,
    format_to/4, show_spaces/2, show_character/2,
    term_text/4, atom_term/4, listing/2, show_clause/2.

%!  text_goal(+Goal, +Role, -Safe) is semidet.

text_goal(Goal, Role, guarded_text:Safe) :-
    output(Goal, Role, Safe).
text_goal(Goal, Role, (guarded_text:on_terminal(Stream), guarded_text:Safe)) :-
    to_stream(Goal, Stream, Simple),
    output(Simple, Role, Safe).
text_goal(Goal, _, Read = End) :-
    input(Goal, Read, End).
text_goal(format(Sink, Format, Arguments), Role,
          guarded_text:format_to(Role, Sink, Format, Arguments)).
text_goal(term_to_atom(Term, Atom), Role, guarded_text:term_text(Role, atom, Term, Atom)).
text_goal(term_string(Term, String), Role, guarded_text:term_text(Role, string, Term, String)).
text_goal(atom_to_term(Atom, Term, Names), Role, guarded_text:atom_term(Role, Atom, Term, Names)).

output(write(Term),               Role, show_term(Role, Term)).
output(writeln(Term),             Role, write_line(Role, Term)).
output(nl,                        Role, show(Role, '\n')).
output(print(Term),               Role, write_with(Role, Term, [quoted(true), numbervars(true)])).
output(writeq(Term),              Role, write_with(Role, Term, [quoted(true), numbervars(true)])).
output(write_canonical(Term),     Role, write_with(Role, Term, [quoted(true), ignore_ops(true)])).
output(write_term(Term, Options), Role, write_with(Role, Term, Options)).
output(format(Format),            Role, print_format(Role, Format, [])).
output(format(Format, Arguments), Role, print_format(Role, Format, Arguments)).
output(writef(Format, Arguments), Role, print_writef(Role, Format, Arguments)).
output(tab(Count),                Role, show_spaces(Role, Count)).
output(put_char(Character),       Role, show_character(Role, Character)).
output(put(Character),            Role, show_character(Role, Character)).
output(portray_clause(Clause),    Role, show_clause(Role, Clause)).
output(listing(Name),             Role, listing(Role, Name)).
output(flush_output,              _,    true).
output(ttyflush,                  _,    true).

to_stream(write(Stream, Term),    Stream, write(Term)).
to_stream(writeln(Stream, Term),  Stream, writeln(Term)).
to_stream(writeq(Stream, Term),   Stream, writeq(Term)).
to_stream(nl(Stream),             Stream, nl).
to_stream(tab(Stream, Count),     Stream, tab(Count)).
to_stream(flush_output(Stream),   Stream, flush_output).

input(read(Term),            Term, end_of_file).
input(get_char(Character),   Character, end_of_file).
input(peek_char(Character),  Character, end_of_file).
input(get_code(Code),        Code, -1).
input(get(Code),             Code, -1).
input(get0(Code),            Code, -1).
input(get_single_char(Code), Code, -1).

on_terminal(Stream) :-
    must_be(nonvar, Stream),
    (   memberchk(Stream, [user_output, user_error, current_output, user])
    ->  true
    ;   throw(error(existence_error(stream, Stream), _))
    ).

write_line(Role, Term) :-
    show_term(Role, Term),
    show(Role, '\n').

write_with(Role, Term, Given) :-
    write_options(Role, Term, Given, Options),
    format(string(Text), '~W', [Term, Options]),
    show(Role, Text).

% Other options can call a goal.
write_options(Role, Term, Given, Options) :-
    must_be(list, Given),
    include(layout_option, Given, Layout),
    writing_options(Role, Term, Layout, Options).

layout_option(Option) :-
    ground(Option),
    memberchk(Option, [quoted(_), max_depth(_), ignore_ops(_), numbervars(_), spacing(_)]).

show_spaces(Role, Expression) :-
    settle(Role, Expression, Settled),
    limit(turn_output, Limit),
    Count is max(0, min(Limit + 1, Settled)),
    format(string(Text), '~*c', [Count, 0'\s]),
    show(Role, Text).

show_character(Role, Character) :-
    string_codes(Text, [Character]),
    show_term(Role, Text).

show_clause(Role, Clause) :-
    copy_term_nat(Clause, Copy),
    numbervars(Copy, 0, _),
    write_with(Role, Copy, [quoted(true), numbervars(true), spacing(next_argument)]),
    show(Role, '.\n').

listing(Role, Given) :-
    bare(Given, Which),
    forall(( own_predicate(Role, Name/Arity, _),
             \+ \+ member(Which, [Name, Name/Arity]),
             functor(Head, Name, Arity),
             run(Role, system:clause(Head, Body))
           ),
           (   Body == true
           ->  show_clause(Role, Head)
           ;   show_clause(Role, (Head :- Body))
           )).

term_text(Role, Type, Term, Text) :-
    (   var(Text)
    ->  writing_options(Role, Term, [quoted(true), numbervars(true)], Options),
        Sink =.. [Type, Text],
        format(Sink, '~W', [Term, Options])
    ;   atom_term(Role, Text, Term, _)
    ).

atom_term(Role, Text, Term, Names) :-
    program_module(Role, Module),
    term_string(Read, Text, [module(Module), variable_names(Names)]),
    Term = Read.

print_writef(Role, Given, Arguments) :-
    text_to_string(Given, Text),
    foldl(replace, ['~'-'~~', '%w'-'~w', '%d'-'~w', '%p'-'~p', '%s'-'~s', '\\l'-'~n', '\\n'-'~n'],
          Text, Format),
    print_format(Role, Format, Arguments).

replace(Old-New, Text, Replaced) :-
    atomic_list_concat(Parts, Old, Text),
    atomic_list_concat(Parts, New, Replaced).

print_format(Role, Format, Arguments) :-
    format_to(Role, string(Text), Format, Arguments),
    show(Role, Text).

format_to(Role, Sink, Format, Given) :-
    (   nonvar(Sink),
        memberchk(Sink, [atom(_), string(_), codes(_), codes(_, _), chars(_), chars(_, _)])
    ->  text_to_string(Format, String),
        string_codes(String, Codes),
        (   is_list(Given)
        ->  Arguments = Given
        ;   Arguments = [Given]
        ),
        literal(Codes, Role, Arguments, SafeFormat, SafeArguments),
        format(Sink, SafeFormat, SafeArguments)
    ;   on_terminal(Sink),
        print_format(Role, Format, Given)
    ).

% Walks a format string beside its arguments, checking each by the directive that takes it.
literal([], _, Arguments, [], Arguments).
literal([Code|Codes], Role, Arguments, [Code|Format], Checked) :-
    (   Code == 0'~
    ->  directive(Codes, Role, Arguments, Format, Checked)
    ;   literal(Codes, Role, Arguments, Format, Checked)
    ).

directive([0'`, Fill|Codes], Role, Arguments, Format, Checked) =>
    Format = [0'`, Fill|Rest],
    directive(Codes, Role, Arguments, Rest, Checked).
directive([0'*|Codes], Role, [Count|Arguments], Format, Checked) =>
    must_be(nonneg, Count),
    Format = [0'*|Rest],
    Checked = [Count|More],
    directive(Codes, Role, Arguments, Rest, More).
directive([Code|Codes], Role, Arguments, Format, Checked), memberchk(Code, `0123456789:`) =>
    Format = [Code|Rest],
    directive(Codes, Role, Arguments, Rest, Checked).
directive([Code|Codes], Role, Arguments, Format, Checked),
        conversion(Code, Role, Arguments, Remaining, SafeCode, Converted, More) =>
    Format = [SafeCode|Rest],
    Checked = Converted,
    literal(Codes, Role, Remaining, Rest, More).
directive([_|_], _, [], _, _) =>
    throw(error(format('not enough arguments'), _)).
directive(_, _, _, _, _) =>
    throw(error(format('unknown directive'), _)).

conversion(0'@, _, _, _, _, _, _) :-
    throw(stop(forbidden('~@'))).
conversion(Code, _, Arguments, Arguments, Code, More, More) :-
    memberchk(Code, `~nNt|+`).
conversion(Code, _, [Term|Arguments], Arguments, Code, [Term|More], More) :-
    memberchk(Code, `aciks`).
conversion(Code, Role, [Number|Arguments], Arguments, Code, [Settled|More], More) :-
    memberchk(Code, `dDefgIrR`),
    settle(Role, Number, Settled).
conversion(Code, Role, [Term|Arguments], Arguments, 0'W, [Term, Options|More], More) :-
    memberchk(Code-Quoted, [0'w-false, 0'q-true, 0'p-true]),
    writing_options(Role, Term, [quoted(Quoted), numbervars(true)], Options).
conversion(0'W, Role, [Term, Given|Arguments], Arguments, 0'W, [Term, Options|More], More) :-
    write_options(Role, Term, Given, Options).
