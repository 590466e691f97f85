:- module(lint,
          [ lint/2
          ]).

/** <module> What SWI-Prolog itself says on loading a controller

Warnings cost marks, so they come from SWI-Prolog's compiler and not from an imitation of it. The
clauses are compiled as they were written, into a scratch module in which nothing is ever called.
load_files/2 cannot be used for this, because it runs the goal of `:- if(Goal)` before any hook.
*/

:- use_module(library(lists), [member/2]).
:- use_module(library(modules), [in_temporary_module/3]).
:- use_module('../game/tape', [brief_text/2]).
:- use_module(findings, [report/5, reporting_faults/3, reporting_warnings/3, withdraw_warnings/2]).
:- use_module(positions, [source_offset/2]).

%!  lint(+Items:list, +Imports:list) is det.
%
%   Items are those of program_loader.pl. Imports are the indicators of what the game gives the
%   controller.

lint(Items, Imports) :-
    forall(member(Indicator, Imports), check_override(Indicator, Items)),
    in_temporary_module(Module, true, lint:compile_items(Items, Module, Imports)),
    forall(( member(style_check(-Style)-Source, Items), style_warning(Style, Code) ),
           ( source_offset(Source, Offset), withdraw_warnings(Code, Offset) )).

style_warning(singleton, singleton).
style_warning(singleton, branch_singleton).
style_warning(singleton, multiton).
style_warning(discontiguous, discontiguous).
style_warning(no_effect, no_effect).

check_override(Name/Arity, Items) :-
    (   member(Item-Source, Items),
        (   Item = clause(Head, _)
        ;   Item = dynamic(Head)
        ),
        functor(Head, Name, Arity)
    ->  source_offset(Source, Offset),
        brief_text(Name/Arity, Text),
        report(warning, controller, overrides_import, Offset, _{predicate: Text})
    ;   true
    ).

compile_items(Items, Module, Imports) :-
    forall(( member(Name/Arity, Imports), current_predicate(system:Name/Arity) ),
           ( functor(Head, Name, Arity), redefine_system_predicate(Module:Head) )),
    forall(member(Item-Source, Items),
           ignore(reporting_faults(controller, Source, compile_item(Item, Source, Module)))),
    unload_file(Module).

compile_item(clause(_, Clause), Source, Module) =>
    Source = source(_, _, Names),
    b_setval('$variable_names', Names),
    storable(Clause, Storable),
    catch(reporting_warnings(controller, Source,
                             '$record_clause'(Module:Storable, Module, Module:1)),
          error(Formal, _),
          refuse(Formal)).
compile_item(dynamic(Head), _, Module) =>
    functor(Head, Name, Arity),
    catch(dynamic(Module:Name/Arity), error(Formal, _), refuse(Formal)).
compile_item(discontiguous(Head), _, Module) =>
    functor(Head, Name, Arity),
    catch(discontiguous(Module:Name/Arity), error(Formal, _), refuse(Formal)).
compile_item(_, _, _) =>
    true.

storable((Head, Guard => Body), Storable) => Storable = '?=>'(Head, (Guard, !, Body)).
storable(Clause, Storable)                => Storable = Clause.

refuse(permission_error(_, _, Culprit)) =>
    strip_module(Culprit, _, Indicator),
    throw(error(permission_error(modify, built_in, Indicator), _)).
refuse(Formal) =>
    throw(error(Formal, _)).
