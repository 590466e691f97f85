:- module(names,
          [ undefined_slip/2,
            uncalled_slip/2
          ]).

/** <module> Goals without clauses, and clauses without a caller

The slips are those of slips.pl.
*/

:- use_module(library(lists), [member/2]).
:- use_module('../debugger/spelling', [term_text/2]).
:- use_module('../program/compiler', [available/2]).
:- use_module('../program/faults', [fault/5]).
:- use_module('../program/namespace', [own/2]).
:- use_module(mentions, [mentioned/3]).
:- use_module(outline, [entry/1]).
:- use_module(slips, [is_action/1]).

% What a beginner is likely to have meant, besides a predicate of their own.
usual([ see/3, havingObject/0, havingObject/1, hear/2, doAction/1, (not)/1, member/2, write/1,
        writeln/1, nl/0, assert/1, asserta/1, assertz/1, retract/1, retractall/1, length/2,
        append/3, findall/3, nth0/3, nth1/3, random_between/3, random_member/2
      ]).

%!  undefined_slip(+Goal, -Slip) is semidet.
%
%   Goal will be an error if it is ever reached.

undefined_slip(Goal, slip(Code, Goal, Details)) :-
    Goal \= see(_, _, _),
    functor(Goal, Name, Arity, _),
    functor(Head, Name, Arity),
    \+ own(controller, Head),
    \+ available(controller, Head),
    sub_atom(Name, 0, 1, _, First),
    char_type(First, alpha),
    \+ mentioned(Name, Arity, asserted),
    \+ mentioned('_', _, asserted),
    fault(controller, error(existence_error(procedure, Name/Arity), _), _, Fault, _),
    term_text(Name/Arity, Predicate),
    undefined(Fault, Goal, Name, Code, More),
    put_dict(predicate, More, Predicate, Details).

undefined(older_dialect, _, _, older_dialect, _{}).
undefined(unknown_predicate, Goal, Name, Code, Details) :-
    findall(Known, known(Known), Indicators),
    (   memberchk(Name/Arity, Indicators)
    ->  Code = wrong_arity,
        term_text(Name/Arity, Meant),
        Details = _{meant: Meant}
    ;   is_action(Goal)
    ->  Code = action_as_goal,
        Details = _{}
    ;   findall(Other, member(Other/_, Indicators), Names),
        atomic_list_concat(Names, ' ', Choices),
        Code = undefined_predicate,
        Details = _{word: Name, choices: Choices}
    ).

known(Name/Arity) :-
    own(controller, Head),
    functor(Head, Name, Arity).
known(Name/Arity) :-
    usual(Indicators),
    member(Name/Arity, Indicators),
    functor(Head, Name, Arity),
    available(controller, Head).

%!  uncalled_slip(+Head, -Slip) is semidet.
%
%   The clause looks as if it was meant for do/1, and nothing calls it.

uncalled_slip(Head, slip(never_called, Head, _{predicate: Predicate})) :-
    entry(do(_)),
    Head \= do(_),
    functor(Head, Name, Arity),
    (   Name == do
    ->  \+ mentioned(do, Arity, _)
    ;   Arity == 1,
        arg(1, Head, Action),
        is_action(Action),
        \+ mentioned(Name, _, _)
    ),
    term_text(Name/Arity, Predicate).
