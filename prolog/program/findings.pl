:- module(findings,
          [ report/5,
            take_findings/1,
            reported_error/0,
            withdraw_warnings/2,
            reporting_faults/3,
            reporting_warnings/3
          ]).

/** <module> The errors and warnings found while a program loads
*/

:- use_module(library(lists), [member/2]).
:- use_module('../game/tape', [brief_text/2]).
:- use_module(faults, [fault/5]).
:- use_module(positions, [source_offset/2, subterm_offset/3]).

:- meta_predicate
    reporting_faults(+, +, 0),
    reporting_warnings(+, +, 0).

:- dynamic finding/5, captured/1.

%!  report(+Severity, +Role, +Code, +Offset, +Details:dict) is det.
%
%   Severity is `error`, `warning` or `hint`. Offset is @(none) for the file as a whole.

report(Severity, Role, Code, Offset, Details) :-
    assertz(finding(Severity, Role, Code, Offset, Details)).

%!  take_findings(-Findings:list(dict)) is det.

take_findings(Findings) :-
    findall(_{severity: Severity, file: Role, code: Code, offset: Offset, details: Details},
            retract(finding(Severity, Role, Code, Offset, Details)),
            Findings).

%!  reported_error is semidet.

reported_error :-
    finding(error, _, _, _, _),
    !.

%!  withdraw_warnings(+Code, +After:integer) is det.

withdraw_warnings(Code, After) :-
    forall(( clause(finding(warning, _, Code, Offset, _), true, Reference), Offset > After ),
           erase(Reference)).

%!  reporting_faults(+Role, +Source, :Goal) is semidet.
%
%   An exception becomes an error at Source, and then the call fails.

reporting_faults(Role, Source, Goal) :-
    catch(Goal, Ball, ( report_fault(Role, Source, Ball), fail )),
    !.

report_fault(Role, Source, Ball) :-
    (   Ball = stop(banned(_, Culprit))
    ->  subterm_offset(=@=(Culprit), Source, Offset)
    ;   source_offset(Source, Offset)
    ),
    fault(Role, Ball, _, Code, Details),
    report(error, Role, Code, Offset, Details).

%!  reporting_warnings(+Role, +Source, :Goal) is semidet.
%
%   Each warning that SWI-Prolog prints meanwhile is reported at Source instead.

reporting_warnings(Role, Source, Goal) :-
    retractall(captured(_)),
    b_setval(plman_capturing, true),
    once(Goal),
    b_setval(plman_capturing, false),
    forall(retract(captured(Warning)), report_warning(Warning, Role, Source)).

:- multifile user:message_hook/3.

user:message_hook(Message, warning, _) :-
    nb_current(plman_capturing, true),
    warning(Message, Warning),
    assertz(captured(Warning)).

% A warning is warning(Code, NamesOfVariables, Details).
warning(singletons(_, Names), Warning) =>
    Warning = warning(singleton, Names, _{}).
warning(multitons(_, Names), Warning) =>
    Warning = warning(multiton, Names, _{}).
warning(compiler_warnings(_, [First|Others]), Warning) =>
    b_getval('$variable_names', Bindings),
    term_variables([First|Others], Variables),
    findall(Name,
            ( member(Variable, Variables), member(Name=Named, Bindings), Named == Variable ),
            Names),
    compiler_warning(First, Code),
    Warning = warning(Code, Names, _{}).
warning(discontiguous(_:Indicator, _), Warning) =>
    brief_text(Indicator, Text),
    Warning = warning(discontiguous, [], _{predicate: Text}).
warning(Other, Warning) =>
    brief_text(Other, Text),
    Warning = warning(prolog_warning, [], _{warning: Text}).

compiler_warning(multiton(_), Code)           => Code = multiton.
compiler_warning(branch_singleton(_), Code)   => Code = branch_singleton.
compiler_warning(negation_singleton(_), Code) => Code = branch_singleton.
compiler_warning(unbalanced_var(_), Code)     => Code = branch_singleton.
compiler_warning(_, Code)                     => Code = no_effect.

report_warning(warning(Code, Names, Details), Role, Source) :-
    Source = source(_, _, Bindings),
    (   Names = [First|_],
        memberchk(First=Variable, Bindings)
    ->  subterm_offset(==(Variable), Source, Offset)
    ;   source_offset(Source, Offset)
    ),
    (   Names == []
    ->  AllDetails = Details
    ;   atomic_list_concat(Names, ', ', Text),
        put_dict(variables, Details, Text, AllDetails)
    ),
    report(warning, Role, Code, Offset, AllDetails).
