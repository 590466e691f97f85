:- module(review,
          [ expect_rule/1
          ]).

/** <module> Looking a controller over as it loads
*/

:- use_module('../program/positions', [source_offset/2]).
:- use_module(choices, [owning_up/3]).
:- use_module(outline, [outline/2]).

:- multifile program_loader:review/3, program_loader:reviewed_clause/4.
:- dynamic expected/1.

%!  expect_rule(+Rule:atom) is det.
%
%   The name of the rule that the game will call in the next controller.

expect_rule(Rule) :-
    retractall(expected(_)),
    (   Rule == do
    ->  assertz(expected(do(_)))
    ;   assertz(expected(Rule))
    ).

program_loader:review(controller, _Style, Items) :-
    expected(Entry),
    outline(Entry, Items).

program_loader:reviewed_clause(controller, Clause, Source, Reviewed) :-
    source_offset(Source, Offset),
    owning_up(Clause, Offset, Reviewed).
