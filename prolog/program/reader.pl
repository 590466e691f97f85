:- module(reader,
          [ read_program/3
          ]).

/** <module> A program's text, read as terms and never run

A term comes back as source(Term, Positions, VariableNames), with the positions of read_term/3.
*/

:- use_module(library(apply), [maplist/2]).
:- use_module(library(error), [must_be/2]).
:- use_module(findings, [report/5, reporting_faults/3, reporting_warnings/3]).
:- use_module(namespace, [program_module/2]).

%!  read_program(+Role, +Text, -Sources:list) is det.
%
%   Syntax errors and singleton variables are left as findings. The directives that change how the
%   rest is read take effect, in the program's module only, and are left out.

read_program(Role, Text, Sources) :-
    program_module(Role, Module),
    setup_call_cleanup(open_string(Text, Stream),
                       ( skip_script_line(Stream), read_sources(Stream, Role, Module, Sources) ),
                       close(Stream)).

skip_script_line(Stream) :-
    (   peek_string(Stream, 2, "#!")
    ->  skip(Stream, 0'\n)
    ;   true
    ).

read_sources(Stream, Role, Module, Sources) :-
    (   read_source(Stream, Role, Module, Source)
    ->  Source = source(Term, _, _),
        (   Term == end_of_file
        ->  Sources = []
        ;   syntax_directive(Term, Module, Goal)
        ->  ignore(reporting_faults(Role, Source, Goal)),
            read_sources(Stream, Role, Module, Sources)
        ;   Sources = [Source|More],
            read_sources(Stream, Role, Module, More)
        )
    ;   at_end_of_stream(Stream)
    ->  Sources = []
    ;   read_sources(Stream, Role, Module, Sources)
    ).

read_source(Stream, Role, Module, Source) :-
    Source = source(Term, Positions, Names),
    Options = [ module(Module), subterm_positions(Positions), variable_names(Names),
                singletons(warning)
              ],
    character_count(Stream, Start),
    catch(reporting_warnings(Role, Source, read_term(Stream, Term, Options)),
          error(syntax_error(Problem), Context),
          ( syntax_error(Role, Problem, Context, Stream, Start), fail )).

syntax_error(Role, Problem, Context, Stream, Start) :-
    character_count(Stream, End),
    (   Context = stream(_, _, _, Offset)
    ->  true
    ;   Offset = Start
    ),
    functor(Problem, Name, _),
    report(error, Role, syntax_error, Offset, _{problem: Name, from: Start, to: End}).

syntax_directive((:- op(Priority, Type, Names)), Module, Goal) =>
    Goal = declare_operators(Module, Priority, Type, Names).
syntax_directive((:- set_prolog_flag(double_quotes, Meaning)), Module, Goal) =>
    Goal = set_prolog_flag(Module:double_quotes, Meaning).
syntax_directive(_, _, _) =>
    fail.

declare_operators(Module, Priority, Type, Given) :-
    (   is_list(Given)
    ->  Names = Given
    ;   Names = [Given]
    ),
    maplist(must_be(atom), Names),
    op(Priority, Type, Module:Names).
