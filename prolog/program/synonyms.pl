:- module(synonyms,
          [ synonym/2
          ]).

/** <module> Library predicates that can be said with allowed ones

These add nothing that needs checking, because what they stand for is compiled like any other goal.
*/

%!  synonym(+Goal, -Meaning) is semidet.

synonym(otherwise,                       true).
synonym(concat(A, B, Atom),              atom_concat(A, B, Atom)).
synonym(concat_atom(List, Atom),         atomic_list_concat(List, Atom)).
synonym(concat_atom(List, Gap, Atom),    atomic_list_concat(List, Gap, Atom)).
synonym(string_to_atom(String, Atom),    atom_string(Atom, String)).
synonym(string_to_list(String, Codes),   string_codes(String, Codes)).
synonym(sumlist(List, Sum),              sum_list(List, Sum)).
synonym(checklist(Closure, List),        maplist(Closure, List)).
synonym(sublist(Closure, List, Kept),    include(Closure, List, Kept)).
synonym(display(Term),                   write_canonical(Term)).
synonym(ansi_format(_, Format, Items),   format(Format, Items)).
synonym(writef(Format),                  writef(Format, [])).
synonym(type_error(Type, Found),         throw(error(type_error(Type, Found), _))).
synonym(domain_error(Domain, Found),     throw(error(domain_error(Domain, Found), _))).
synonym(assertion(Goal), ( \+ \+ Goal -> true ; throw(error(assertion_failed(Goal), _)) )).
