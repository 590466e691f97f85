:- module(shipped_behaviours, []).

/** <module> Loads every file in prolog/behaviours as a behaviour

The original PLMan's libraries have the same names, so its driver leaves this module out.
*/

:- use_module(library(lists), [member/2]).
:- use_module(behaviours, [behaviour_fact/2]).

shipped_file(File) :-
    prolog_load_context(directory, Here),
    atom_concat(Here, '/../behaviours', Directory),
    directory_files(Directory, Unsorted),
    msort(Unsorted, Names),
    member(Name, Names),
    file_name_extension(_, pl, Name),
    absolute_file_name(Name, File, [relative_to(Directory)]).

term_expansion(load_shipped_behaviours, Directives) :-
    findall((:- use_module(File, [])), shipped_file(File), Directives).
term_expansion(list_shipped_behaviours, Facts) :-
    findall(behaviours:Fact, ( shipped_file(File), behaviour_fact(File, Fact) ), Unsorted),
    msort(Unsorted, Facts).

load_shipped_behaviours.
list_shipped_behaviours.
