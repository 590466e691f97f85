:- module(markers,
          [ marked_clause/3,
            forget_marker/0,
            last_marker/1
          ]).

/** <module> Finding the goal at which a program stopped

Games are repeatable, so ordinary play keeps no positions. After an error, the program is loaded
again with a marker before each goal, and the same game is played to the same point.
*/

:- use_module(library(apply), [maplist/5]).
:- use_module(library(lists), [same_length/2]).

:- multifile compiler:vocabulary/3.

%!  marked_clause(+Clause, +Source, -Marked) is det.

marked_clause(Clause, source(Term, Positions, _), Marked) :-
    arg(1, Positions, Offset),
    (   Clause = (Head :- Body)
    ->  (   Term = (_ :- _),
            Positions = term_position(_, _, _, _, [_, BodyPositions])
        ->  marked_goal(Body, BodyPositions, MarkedBody)
        ;   MarkedBody = Body
        ),
        Marked = (Head :- '$reached'(Offset), MarkedBody)
    ;   Clause = (_ => _)
    ->  Marked = Clause
    ;   Marked = (Clause :- '$reached'(Offset))
    ).

marked_goal(Goal, parentheses_term_position(_, _, Inner), Marked) =>
    marked_goal(Goal, Inner, Marked).
marked_goal(Goal, term_position(_, _, _, _, Positions), Marked),
        compound_name_arguments(Goal, Name, Arguments),
        goal_arguments(Name, Kinds),
        same_length(Kinds, Arguments) =>
    maplist(marked_argument, Kinds, Arguments, Positions, MarkedArguments),
    compound_name_arguments(Marked, Name, MarkedArguments).
marked_goal(Goal, Positions, Marked) =>
    arg(1, Positions, Offset),
    Marked = ('$reached'(Offset), Goal).

goal_arguments(',',     [goal, goal]).
goal_arguments(;,       [goal, goal]).
goal_arguments(->,      [goal, goal]).
goal_arguments(*->,     [goal, goal]).
goal_arguments(\+,      [goal]).
goal_arguments(not,     [goal]).
goal_arguments(forall,  [goal, goal]).
goal_arguments(findall, [term, goal, term]).

marked_argument(term, Term, _, Term).
marked_argument(goal, Goal, Positions, Marked) :-
    marked_goal(Goal, Positions, Marked).

compiler:vocabulary(_, '$reached'(Offset), nb_setval(plman_marker, Offset)) :-
    integer(Offset).

%!  forget_marker is det.
%!  last_marker(-Offset) is det.
%
%   Offset is @(none) if no marked goal was reached.

forget_marker :-
    nb_setval(plman_marker, @(none)).

last_marker(Offset) :-
    nb_getval(plman_marker, Offset).
