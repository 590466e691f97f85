:- module(markers,
          [ marked_clause/4,
            forget_marker/0,
            last_marker/1
          ]).

/** <module> Following a program, by loading it again with markers among its goals

Games are repeatable, so ordinary play keeps no positions. To learn more, the program is loaded in
another style, and the same game is played again.

  | `plain`  | No markers                                                                  |
  | `locate` | Remembers the last goal that was reached, which is where an error happened  |
  | `trace`  | See debugger/tracer.pl                                                      |
  | `watch`  | See debugger/watcher.pl                                                     |

Markers are only ever joined to goals with commas, so cuts and variables keep their meaning.
*/

:- use_module(library(apply), [maplist/5]).
:- use_module(bodies, [clause_parts/3, goal_arguments/2, unbracketed/2]).
:- use_module(namespace, [own/2]).
:- use_module(positions, [is_offset/1]).

:- multifile compiler:vocabulary/3.

%!  markers(+Style, +Part, +Span:pair, -Before, -After) is semidet.
%
%   The goals to put round a part of a program, either of which may be `true`. Part is
%   clause(Head, VariableNames), goal(Goal), or `branch` for an alternative of `;`.

:- multifile markers/5.

markers(locate, Part, Start-_, '$reached'(Start), true) :-
    Part \== branch.

compiler:vocabulary(_, '$reached'(Offset), nb_setval(plman_marker, Offset)) :-
    is_offset(Offset).

%!  marked_clause(+Style, +Clause, +Source, -Marked) is det.

marked_clause(plain, Clause, _, Marked) =>
    Marked = Clause.
marked_clause(Style, Clause, Source, Marked) =>
    Source = source(_, Positions, Names),
    clause_parts(Clause, Source, Body-BodyPositions),
    with_body(Clause, Head, Whole, Marked),
    marked_body(Style, Body, BodyPositions, MarkedBody),
    surround(Style, clause(Head, Names), Positions, MarkedBody, Whole).

with_body((Written :- _), Head, Body, Clause) =>
    Head = Written,
    Clause = (Head :- Body).
with_body((Written, Guard => _), Head, Body, Clause) =>
    Head = Written,
    Clause = (Head, Guard => Body).
with_body((Written => _), Head, Body, Clause) =>
    Head = Written,
    Clause = (Head => Body).
with_body(Written, Head, Body, Clause) =>
    Head = Written,
    Clause = (Head :- Body).

marked_body(Style, Goal, Bracketed, Marked) :-
    unbracketed(Bracketed, Positions),
    (   Positions == none
    ->  Marked = Goal
    ;   marked_goal(Goal, Positions, Style, Marked)
    ).

marked_goal((A, B), term_position(_, _, _, _, [PlaceA, PlaceB]), Style, Marked) =>
    Marked = (MarkedA, MarkedB),
    marked_body(Style, A, PlaceA, MarkedA),
    marked_body(Style, B, PlaceB, MarkedB).
marked_goal(Goal, Positions, Style, Marked) =>
    marked_inside(Goal, Positions, Style, Inside),
    surround(Style, goal(Goal), Positions, Inside, Marked).

marked_inside((A ; B), Positions, Style, Marked) =>
    marked_branch((A ; B), Positions, Style, Marked).
marked_inside(Goal, term_position(_, _, _, _, Positions), Style, Marked),
        goal_arguments(Goal, Kinds),
        \+ own(_, Goal) =>
    compound_name_arguments(Goal, Name, Arguments),
    maplist(marked_argument(Style), Kinds, Arguments, Positions, MarkedArguments),
    compound_name_arguments(Marked, Name, MarkedArguments).
marked_inside(Goal, _, _, Marked) =>
    Marked = Goal.

marked_argument(_, term, Term, _, Marked) =>
    Marked = Term.
marked_argument(Style, goal, Goal, Positions, Marked) =>
    marked_body(Style, Goal, Positions, Marked).

marked_branch(Goal, parentheses_term_position(_, _, Inner), Style, Marked) =>
    marked_branch(Goal, Inner, Style, Marked).
marked_branch((A ; B), term_position(_, _, _, _, [PlaceA, PlaceB]), Style, Marked) =>
    Marked = (MarkedA ; MarkedB),
    marked_branch(A, PlaceA, Style, MarkedA),
    marked_branch(B, PlaceB, Style, MarkedB).
% An arrow has to stay directly under its `;`.
marked_branch(Goal, Positions, Style, Marked),
        compound(Goal),
        compound_name_arguments(Goal, Arrow, [_, _]),
        memberchk(Arrow, [->, *->]) =>
    marked_inside(Goal, Positions, Style, Inside),
    Inside =.. [Arrow, If, Then],
    around(Style, branch, Positions, Before, After),
    joined(Before, If, MarkedIf),
    joined(Then, After, MarkedThen),
    Marked =.. [Arrow, MarkedIf, MarkedThen].
marked_branch(Goal, Positions, Style, Marked) =>
    marked_goal(Goal, Positions, Style, Inside),
    surround(Style, branch, Positions, Inside, Marked).

surround(Style, Part, Positions, Goal, Marked) :-
    around(Style, Part, Positions, Before, After),
    joined(Goal, After, Rest),
    joined(Before, Rest, Marked).

around(Style, Part, Positions, Before, After) :-
    arg(1, Positions, Start),
    arg(2, Positions, End),
    (   markers(Style, Part, Start-End, Before, After)
    ->  true
    ;   Before = true,
        After = true
    ).

joined(true, Goal, Both)    => Both = Goal.
joined(Goal, true, Both)    => Both = Goal.
joined(First, Second, Both) => Both = (First, Second).

%!  forget_marker is det.
%!  last_marker(-Offset) is det.
%
%   Offset is @(none) if no marked goal was reached.

forget_marker :-
    nb_setval(plman_marker, @(none)).

last_marker(Offset) :-
    nb_getval(plman_marker, Offset).
