:- module(choices,
          [ owning_up/3
          ]).

/** <module> Which clause chose the action

Each clause that can choose an action gets one more goal, which leaves its offset for
game/notes.pl. That goal comes as late as it can, so in most turns it is called once. It never
follows a last call to a sub-rule, which would make recursion use memory.
*/

:- use_module(library(lists), [member/2]).
:- use_module('../game/notes', [choice_goal/3]).
:- use_module('../program/bodies', [conjuncts/2, goal_arguments/2, simple_goals/2]).
:- use_module('../program/namespace', [own/2]).
:- use_module('../program/positions', [is_offset/1]).
:- use_module(outline, [decides/2, entry/1, helper/2]).

:- multifile compiler:vocabulary/3.

% In the older dialect an action stands even if its clause goes on to fail.
compiler:vocabulary(controller, '$chooses'(Offset), Goal) :-
    is_offset(Offset),
    (   entry(do(_))
    ->  choice_goal(backtrackable, Offset, Goal)
    ;   choice_goal(lasting, Offset, Goal)
    ).

%!  owning_up(+Clause, +Offset, -Marked) is det.

owning_up((Head :- Body), Offset, Marked) =>
    Marked = (Head :- MarkedBody),
    marked_body(Head, Body, '$chooses'(Offset), MarkedBody).
owning_up((Head, Guard => Body), Offset, Marked) =>
    Marked = (Head, Guard => MarkedBody),
    marked_body(Head, Body, '$chooses'(Offset), MarkedBody).
owning_up((Head => Body), Offset, Marked) =>
    Marked = (Head => MarkedBody),
    marked_body(Head, Body, '$chooses'(Offset), MarkedBody).
owning_up(Fact, Offset, Marked) =>
    owning_up((Fact :- true), Offset, Marked).

marked_body(Head, Body, Marker, Marked) :-
    (   entry(do(_))
    ->  (   decides(Head, _),
            \+ helper(Head, _)
        ->  conjuncts(Body, Goals),
            before_delegating(Goals, Marker, Marked)
        ;   Marked = Body
        )
    ;   \+ helper(Head, _),
        conjuncts(Body, Goals),
        before_acting(Goals, Marker, Acting)
    ->  Marked = Acting
    ;   entry(Head)
    ->  Marked = (Marker, Body)
    ;   Marked = Body
    ).

before_delegating([Goal|Goals], Marker, Marked) :-
    (   Goals == []
    ->  (   may_recurse(Goal)
        ->  Marked = (Marker, Goal)
        ;   Marked = (Goal, Marker)
        )
    ;   delegates(Goal)
    ->  conjunction([Marker, Goal|Goals], Marked)
    ;   Marked = (Goal, Rest),
        before_delegating(Goals, Marker, Rest)
    ).

may_recurse(Goal) :-
    (   var(Goal)
    ;   own(controller, Goal)
    ;   goal_arguments(Goal, _)
    ),
    !.

delegates(Conjunct) :-
    simple_goals(Conjunct, Goals),
    member(Goal, Goals),
    decides(Goal, _),
    !.

before_acting([Goal|Goals], Marker, Marked) :-
    (   acts(Goal)
    ->  conjunction([Marker, Goal|Goals], Marked)
    ;   Marked = (Goal, Rest),
        before_acting(Goals, Marker, Rest)
    ).

% It calls doAction/1, itself or in a helper.
acts(Conjunct) :-
    simple_goals(Conjunct, Goals),
    member(Goal, Goals),
    (   Goal = doAction(_)
    ;   helper(Goal, Body),
        simple_goals(Body, Inner),
        memberchk(doAction(_), Inner)
    ),
    !.

conjunction([Goal], Body)       => Body = Goal.
conjunction([Goal|Goals], Body) => Body = (Goal, Rest), conjunction(Goals, Rest).
