:- module(namespace,
          [ new_namespace/1,
            program_module/2,
            declare_own/2,
            own/2,
            own_goal/3,
            original_name/2,
            stored_predicate/2,
            own_predicate/3
          ]).

/** <module> Where a program's own predicates live

There are two programs, by role: the `controller` and the `maze`. Each has a module of its own, in
which every predicate is renamed with a prefix. No goal written in a program can therefore name a
built-in, a library predicate or a hook, except through the allow-list.
*/

:- use_module(library(lists), [member/2]).

%!  program_module(?Role, ?Module) is nondet.
%!  own(?Role, ?Head) is nondet.
%
%   own/2 holds the predicates that the program's text defines or declares.

:- dynamic program_module/2, own/2.

prefix('own ').

program_space(67 108 864).

%!  new_namespace(+Role) is det.

new_namespace(Role) :-
    forall(stored_predicate(Role, Indicator), abolish(Indicator)),
    retractall(program_module(Role, _)),
    retractall(own(Role, _)),
    flag(plman_namespaces, Count, Count + 1),
    atomic_list_concat([plman, Role, Count], '_', Module),
    program_space(Bytes),
    set_module(Module:base(system)),
    set_module(Module:program_space(Bytes)),
    op(1, fx, Module:($)),              % as in `user`, where the original loads programs
    assertz(program_module(Role, Module)).

%!  declare_own(+Role, +Head) is det.

declare_own(Role, Head) :-
    functor(Head, Name, Arity, _),
    functor(General, Name, Arity),
    (   own(Role, General)
    ->  true
    ;   assertz(own(Role, General))
    ).

%!  own_goal(+Role, +Goal, -Renamed) is det.
%
%   Renamed is Module:Goal under its prefixed name.

own_goal(Role, Goal, Module:Renamed) :-
    program_module(Role, Module),
    !,
    (   compound(Goal)
    ->  compound_name_arguments(Goal, Name, Arguments)
    ;   Name = Goal,
        Arguments = []
    ),
    prefix(Prefix),
    atom_concat(Prefix, Name, Prefixed),
    Renamed =.. [Prefixed|Arguments].

%!  original_name(+Prefixed, -Name) is semidet.

original_name(Prefixed, Name) :-
    atom(Prefixed),
    prefix(Prefix),
    atom_concat(Prefix, Name, Prefixed).

%!  stored_predicate(+Role, -Indicator) is nondet.
%
%   Each predicate that the program now has, in no particular order.

stored_predicate(Role, Module:Indicator) :-
    program_module(Role, Module),
    findall(Name/Arity, current_predicate(Module:Name/Arity), Indicators),
    member(Indicator, Indicators).

%!  own_predicate(+Role, -AsWritten, -AsStored) is nondet.
%
%   As the program sees them, in an order that is the same in each game.

own_predicate(Role, Name/Arity, Module:Prefixed/Arity) :-
    findall(Indicator, stored_predicate(Role, Indicator), Indicators),
    msort(Indicators, Sorted),
    member(Module:Prefixed/Arity, Sorted),
    original_name(Prefixed, Name).

% Keeps the autoloader, which reads files, from looking for a program's undefined predicate.
:- multifile user:exception/3.

user:exception(undefined_predicate, Module:_/_, error) :-
    program_module(_, Module).
