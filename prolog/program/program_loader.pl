:- module(program_loader,
          [ load_program/4,
            restart_program/1,
            try_directives/1
          ]).

/** <module> Loading a controller or a maze, once for many games

The text is read into items, each paired with its source:

  | clause(Head, Clause) | dynamic(Head) | discontiguous(Head) | style_check(Style) |
  | goal(Goal)           | initialization(Goal)                                     |

Static predicates are installed once. What a game can change is installed again before each game:
the dynamic predicates, and whatever the directives do.
*/

:- use_module(library(apply), [convlist/3, foldl/4, maplist/3, partition/4]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(bans, [permit/3]).
:- use_module(compiler, [bare/2, compile_clause/3, compile_goal/3]).
:- use_module(findings, [report/5, reported_error/0, reporting_faults/3]).
:- use_module(guarded_database).
:- use_module(limits, [within_budget/2]).
:- use_module(lint, [lint/2]).
:- use_module(markers, [marked_clause/4]).
:- use_module(namespace, [declare_own/2, new_namespace/1, own_goal/3, stored_predicate/2]).
:- use_module(positions, [source_offset/2]).
:- use_module(reader, [read_program/3]).

%!  review(+Role, +Style, +Items) is semidet.
%!  reviewed_clause(+Role, +Clause, +Source, -Reviewed) is semidet.
%
%   Hooks, to look a program over before it is compiled, and then to add to each static clause.

:- multifile review/3, reviewed_clause/4.

% Each step is add(Clause), declare(Indicator) or run(Goal, Source).
:- dynamic static_clauses/2, start_up_steps/2.

%!  load_program(+Role, +Text, +Imports:list, +Style) is det.
%
%   What is wrong is left in findings.pl. A controller is warned if it overrides one of Imports.
%   For Style, see markers.pl.

load_program(Role, Text, Imports, Style) :-
    new_namespace(Role),
    forget_static_clauses(Role),
    retractall(static_clauses(Role, _)),
    retractall(start_up_steps(Role, _)),
    read_program(Role, Text, Sources),
    foldl(source_items(Role), Sources, Items, []),
    forall(( member(Item-_, Items), defines(Item, Head) ), declare_own(Role, Head)),
    with_inlined_arithmetic(
        (   Role == controller
        ->  lint(Items, Imports)
        ;   true
        )),
    ignore(review(Role, Style, Items)),
    (   \+ reported_error,
        compile_items(Role, Style, Items, Static, Steps),
        \+ reported_error
    ->  assertz(static_clauses(Role, Static)),
        assertz(start_up_steps(Role, Steps)),
        install_static(Role)
    ;   true
    ).

defines(clause(Head, _), Head).
defines(dynamic(Head), Head).

source_items(Role, Source, Items, Rest) :-
    Source = source(Term, _, _),
    (   reporting_faults(Role, Source, term_items(Term, Role, Found))
    ->  foldl(pair_with(Source), Found, Items, Rest)
    ;   Items = Rest
    ).

pair_with(Source, Item, [Item-Source|Rest], Rest).

term_items((:- Directive), Role, Items) => directive_items(Directive, Role, Items).
term_items((?- Directive), Role, Items) => directive_items(Directive, Role, Items).
term_items((Head --> Body), Role, Items) =>
    dcg_translate_rule((Head --> Body), Clause),
    term_items(Clause, Role, Items).
term_items(_:Term, Role, Items) =>
    term_items(Term, Role, Items).
term_items((Given :- Body), _, Items) =>
    head(Given, Head),
    Items = [clause(Head, (Head :- Body))].
term_items((Given, Guard => Body), _, Items) =>
    head(Given, Head),
    Items = [clause(Head, (Head, Guard => Body))].
term_items((Given => Body), _, Items) =>
    head(Given, Head),
    Items = [clause(Head, (Head => Body))].
term_items(Given, _, Items) =>
    head(Given, Head),
    Items = [clause(Head, Head)].

head(Given, Head) :-
    bare(Given, Bare),
    (   \+ callable(Bare)
    ->  throw(stop(wrong(not_a_clause, _{found: Bare})))
    ;   memberchk(Bare, [(_, _), (_ ; _), (_ -> _), (_ :- _)])
    ->  throw(stop(wrong(stray_goals, _{})))
    ;   compound(Bare),
        compound_name_arity(Bare, Name, 0)
    ->  Head = Name
    ;   Head = Bare
    ).

directive_items(dynamic(Indicators), Role, Items) =>
    permit(Role, dynamic, dynamic(Indicators)),
    declarations(dynamic, Indicators, Items).
directive_items(discontiguous(Indicators), _, Items) =>
    declarations(discontiguous, Indicators, Items).
directive_items(style_check(Style), _, Items) =>
    must_be(ground, Style),
    Items = [style_check(Style)].
directive_items(initialization(Goal), _, Items) =>
    Items = [initialization(Goal)].
directive_items(module(_, _), _, Items)         => Items = [].
directive_items(encoding(_), _, Items)          => Items = [].
directive_items(multifile(_), _, Items)         => Items = [].
directive_items(if(_), _, _)                    => throw(stop(forbidden((if)/1))).
directive_items(include(_), _, _)               => throw(stop(forbidden(include/1))).
directive_items(consult(File), _, Items)        => check_import(File), Items = [].
directive_items([File], _, Items)               => check_import(File), Items = [].
directive_items(use_module(File), _, Items)     => check_import(File), Items = [].
directive_items(use_module(File, _), _, Items)  => check_import(File), Items = [].
directive_items(ensure_loaded(File), _, Items)  => check_import(File), Items = [].
directive_items((First, Second), Role, Items), declarative(First) =>
    directive_items(First, Role, FirstItems),
    directive_items(Second, Role, SecondItems),
    append(FirstItems, SecondItems, Items).
directive_items(Goal, _, Items) =>
    Items = [goal(Goal)].

declarative(Goal) :-
    nonvar(Goal),
    memberchk(Goal, [dynamic(_), discontiguous(_), use_module(_)]).

declarations(Kind, Indicators, Items) :-
    declared_heads(Indicators, Heads),
    findall(Item, ( member(Head, Heads), Item =.. [Kind, Head] ), Items).

% The game and the allowed libraries are there without being imported.
check_import(File) :-
    must_be(nonvar, File),
    format(atom(Path), '~W', [File, [max_depth(12)]]),
    (   (   File = library(_)
        ;   member(Ending, ['pl-man-game/main', 'pl-man-game/main.pl']),
            sub_atom(Path, _, _, 0, Ending)
        )
    ->  true
    ;   throw(stop(wrong(other_file, _{file: File})))
    ).

compile_items(Role, Style, Items, Static, Steps) :-
    findall(Name/Arity, ( member(dynamic(Head)-_, Items), functor(Head, Name, Arity) ), Dynamic),
    convlist(compile_item(Role, Style, Dynamic), Items, Compiled),
    partition(is_static, Compiled, Static, Others),
    partition(is_late, Others, Late, Early),
    maplist(arg(1), Late, Last),
    append(Early, Last, Steps).

is_static(static(_)).
is_late(late(_)).

compile_item(Role, Style, Dynamic, Item-Source, Compiled) :-
    reporting_faults(Role, Source, compiled(Item, Source, Role, Style, Dynamic, Compiled)).

compiled(clause(Head, Clause), Source, Role, Style, Dynamic, Compiled) :-
    functor(Head, Name, Arity),
    (   memberchk(Name/Arity, Dynamic)
    ->  compile_dynamic_clause(Role, Clause, Safe),
        Compiled = add(Safe)
    ;   marked_clause(Style, Clause, Source, Marked),
        (   reviewed_clause(Role, Marked, Source, Written)
        ->  true
        ;   Written = Marked
        ),
        compile_clause(Role, Written, Safe),
        remember_static_clause(Role, Clause),
        Compiled = static(Safe)
    ).
compiled(dynamic(Head), _, Role, _, _, declare(Module:Name/Arity)) :-
    own_goal(Role, Head, Module:Own),
    functor(Own, Name, Arity).
compiled(goal(Goal), Source, Role, _, _, run(Safe, Source)) :-
    compile_goal(Role, Goal, Safe).
compiled(initialization(Goal), Source, Role, _, _, late(run(Safe, Source))) :-
    compile_goal(Role, Goal, Safe).

install_static(Role) :-
    retractall(static_code_changed(Role)),
    forall(stored_predicate(Role, Indicator), abolish(Indicator)),
    static_clauses(Role, Clauses),
    forall(member(static(Clause), Clauses), install_clause(Clause)),
    findall(Indicator, stored_predicate(Role, Indicator), Indicators),
    compile_predicates(Indicators).

% Inlining refuses arithmetic that is certain to raise, which should be an error only if reached.
install_clause(Clause) :-
    catch(with_inlined_arithmetic(assertz(Clause)), error(_, _), assertz(Clause)).

with_inlined_arithmetic(Goal) :-
    current_prolog_flag(optimise, Before),
    setup_call_cleanup(set_prolog_flag(optimise, true),
                       once(Goal),
                       set_prolog_flag(optimise, Before)).

%!  restart_program(+Role) is det.
%
%   Leaves the program as if it had just been loaded. A directive may raise an exception.

restart_program(Role) :-
    start_up(Role, Steps),
    forall(member(Step, Steps), ignore(take_step(Step))).

%!  try_directives(+Role) is det.
%
%   As restart_program/1, but reports each directive that fails or raises.

try_directives(Role) :-
    start_up(Role, Steps),
    forall(( member(Step, Steps), \+ reported_error ), try_step(Step, Role)).

try_step(run(Goal, Source), Role) =>
    ignore(reporting_faults(Role, Source, try_directive(Goal, Source, Role))).
try_step(Step, _) =>
    take_step(Step).

try_directive(Goal, Source, Role) :-
    (   within_budget(controller_turn, system:Goal)
    ->  true
    ;   source_offset(Source, Offset),
        report(warning, Role, directive_failed, Offset, _{})
    ).

start_up(Role, Steps) :-
    forget_dynamic_state(Role),
    (   static_code_changed(Role)
    ->  install_static(Role)
    ;   true
    ),
    start_up_steps(Role, Steps),
    !.

take_step(add(Clause))        :- assertz(Clause).
take_step(declare(Indicator)) :- dynamic(Indicator).
take_step(run(Goal, _))       :- call(system:Goal).
