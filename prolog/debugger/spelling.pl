:- module(spelling,
          [ term_text/2,
            term_text/3,
            list_text/2
          ]).

/** <module> Terms as a student should type them

Prolog writes `#` and `$` without quotes, which is right in some places only. Here every character
but a small letter has them.
*/

:- use_module(library(apply), [include/3, maplist/2, maplist/3]).

longest_text(300).

%!  term_text(?Term, -Text:string) is det.
%!  term_text(?Term, +VariableNames, -Text:string) is det.
%
%   Cut short if it is large or cyclic. A variable without a name is `_`.

term_text(Term, Text) :-
    (   character_text(Term, Character)
    ->  Text = Character
    ;   term_text(Term, [], Text)
    ).

term_text(Term, Names, Text) :-
    include(unbound, Names, Unbound),
    copy_term_nat(Term-Unbound, Copy-Copies),
    maplist(name_variable, Copies),
    term_variables(Copy, Anonymous),
    maplist(=('$VAR'('_')), Anonymous),
    format(string(Whole), '~W',
           [ Copy,
             [ quoted(true), numbervars(true), max_depth(12), spacing(next_argument),
               module(system), portray_goal(spelling:write_character)
             ]
           ]),
    longest_text(Longest),
    (   sub_string(Whole, 0, Longest, _, Start)
    ->  string_concat(Start, "...", Text)
    ;   Text = Whole
    ).

unbound(_=Value) :-
    var(Value).

name_variable(Name=Variable) :-
    ignore(Variable = '$VAR'(Name)).

:- public write_character/2.

write_character(Term, _Options) :-
    Term \== !,
    character_text(Term, Text),
    write(Text).

character_text(Atom, Text) :-
    atom(Atom),
    atom_length(Atom, 1),
    char_code(Atom, Code),
    Code >= 0'\s,
    (   between(0'a, 0'z, Code)
    ->  string_codes(Text, [Code])
    ;   memberchk(Code, `\\'`)
    ->  string_codes(Text, [0'\', 0'\\, Code, 0'\'])
    ;   string_codes(Text, [0'\', Code, 0'\'])
    ).

%!  list_text(+Terms:list, -Text:atom) is det.
%
%   The whole list, however long.

list_text(Terms, Text) :-
    maplist(term_text, Terms, Texts),
    atomic_list_concat(Texts, ', ', Items),
    atomic_list_concat(['[', Items, ']'], Text).
