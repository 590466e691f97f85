:- module(review,
          [ expect_rule/1,
            hinted_action/1
          ]).

/** <module> Looking a controller over as it loads

Hints are left in program/findings.pl. Nothing of the controller is run to find them.
*/

:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../program/bodies', [clause_parts/3, placed_goals/3, simple_goals/2, unbracketed/2]).
:- use_module('../program/findings', [report/5, reported_error/0]).
:- use_module('../program/namespace', [own/2]).
:- use_module('../program/positions', [find_subterm/3, source_offset/2]).
:- use_module(choices, [owning_up/3]).
:- use_module(hidden, [hidden_clause/3]).
:- use_module(mentions, [forget_mentions/0]).
:- use_module(names, [uncalled_slip/2, undefined_slip/2]).
:- use_module(outline, [decides/2, entry/1, general/2, helper/2, outline/2]).
:- use_module(slips, [action_slip/2, goal_slip/2, is_action/1, name_loose_variables/3]).

:- multifile program_loader:review/3, program_loader:reviewed_clause/4.

%!  hinted_action(?Offset) is nondet.
%
%   The clause that starts there has a hint about its action, so play need not give another.

:- dynamic expected/1, hinted/1, hinted_action/1.

most(hints, 20).
most(slips_in_a_goal, 5).

%!  expect_rule(+Rule:atom) is det.
%
%   The name of the rule that the game will call in the next controller.

expect_rule(Rule) :-
    retractall(expected(_)),
    (   Rule == do
    ->  assertz(expected(do(_)))
    ;   assertz(expected(Rule))
    ).

program_loader:review(controller, Style, Items) :-
    expected(Entry),
    outline(Entry, Items),
    forget_mentions,
    retractall(hinted(_)),
    retractall(hinted_action(_)),
    % Where a clause could not be read, the rest would mislead.
    (   Style == plain,
        \+ reported_error
    ->  most(hints, Most),
        once(findnsols(Most, Code, give_hint(Items, Code), _))
    ;   true
    ).

program_loader:reviewed_clause(controller, Clause, Source, Reviewed) :-
    source_offset(Source, Offset),
    owning_up(Clause, Offset, Reviewed).

give_hint(Items, Code) :-
    hint(Items, Code, Offset, Details, Subject),
    \+ hinted(Subject),
    assertz(hinted(Subject)),
    report(hint, controller, Code, Offset, Details).

% There is one hint for each Subject: a predicate, a place, or a clause that hides others.
hint(Items, Code, Offset, Details, Subject) :-
    member(clause(Head, Clause)-Source, Items),
    clause_parts(Clause, Source, Body-BodyPositions),
    placed_goals(Body, BodyPositions, Placed),
    pairs_keys(Placed, Goals),
    Source = source(_, _, Names),
    name_loose_variables(Clause, Goals, Names),
    (   head_slip(Head, Slip),
        head_source(Source, Part)
    ;   member(Goal-Positions, Placed),
        Positions \== none,
        body_slips(Goal, Slips),
        member(Slip, Slips),
        Part = source(Goal, Positions, Names)
    ),
    Slip = slip(Code, Culprit, Details),
    find_subterm(=@=(Culprit), Part, Offset),
    (   get_dict(predicate, Details, _)
    ->  general(Culprit, Subject)
    ;   Subject = Offset
    ),
    (   memberchk(Code, [askew_action, unknown_direction, unknown_action])
    ->  source_offset(Source, Start),
        assertz(hinted_action(Start))
    ;   true
    ).
hint(_, Code, Offset, _{line_of: Hider}, Hider) :-
    hidden_clause(Code, Offset, Hider).

head_source(source(Term, Positions, Names), Part) :-
    (   Term = (Head :- _),
        unbracketed(Positions, term_position(_, _, _, _, [HeadPositions, _]))
    ->  Part = source(Head, HeadPositions, Names)
    ;   Part = source(Term, Positions, Names)
    ).

% A sub-rule may answer with something that is no action, for its caller to test.
head_slip(Head, Slip) :-
    decides(Head, Place),
    arg(Place, Head, Action),
    once(( entry(Head) ; is_action(Action) )),
    action_slip(Action, Slip).
head_slip(Head, Slip) :-
    uncalled_slip(Head, Slip).

body_slips(Goal, Slips) :-
    \+ hinted(Goal),
    \+ \+ body_slip(Goal, _),
    most(slips_in_a_goal, Most),
    once(findnsols(Most, Slip, body_slip(Goal, Slip), Slips)).

% A slip inside a helper is this goal's if the culprit is among its arguments.
body_slip(Goal, Slip) :-
    (   own(controller, Goal)
    ->  helper(Goal, Body),
        simple_goals(Body, Goals),
        member(Inner, Goals),
        \+ own(controller, Inner),
        goal_slip(Inner, Slip)
    ;   undefined_slip(Goal, Undefined)
    ->  Slip = Undefined
    ;   goal_slip(Goal, Slip)
    ).
