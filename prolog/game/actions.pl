:- module(actions,
          [ perform/2,
            described/1,
            get_object/3,
            use_object/4
          ]).

/** <module> What each action does, for the player and for any other entity

Only the player pays for collisions and failed attempts, but it pays for everybody's erroneous
actions.
*/

:- use_module(library(apply), [include/3]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [member/2]).
:- use_module('../program/compiler', [closure/4, defined_closure/2]).
:- use_module(directions, [side/3, step_offset/3]).
:- use_module(entities).
:- use_module(grid, [cell/3, wall/1, wall_at/2]).
:- use_module(lifecycle, [pick_up/2, place/3, put_down/3]).
:- use_module(notes, [note/3, note_choice/2]).
:- use_module(properties, [look/2, property/2, static_object/1]).
:- use_module(records).
:- use_module(score, [finish/1, penalise/2]).
:- use_module(tape, [brief_text/2]).

%!  perform(+Entity, +Action) is det.

perform(Entity, Action) :-
    (   act(Action, Entity)
    ->  true
    ;   fields(Entity, entity{id: 0})
    ->  mistake(Action, Reason),
        penalise(erroneous_actions, Reason),
        note_mistake(Reason, Action)
    ;   penalise(erroneous_actions, other_entity),
        brief_text(Action, Text),
        note_about(Entity, entity_erred, _{action: Text})
    ).

% Fails if the action is erroneous. An unbound direction takes the first that fits.
act(move(Direction), Entity) :-
    step_offset(Direction, DX, DY),
    location(Entity, X0, Y0),
    X is X0 + DX,
    Y is Y0 + DY,
    (   obstacle(Entity, X, Y, Obstacle)
    ->  blame(Entity, collisions, Obstacle)
    ;   place(Entity, X, Y)
    ).
act(unrestricted_move(Direction), Entity) :-
    fields(Entity, entity{id: Id, x: X0, y: Y0}),
    Id \== 0,
    step_offset(Direction, DX, DY),
    X is X0 + DX,
    Y is Y0 + DY,
    relocate(Entity, X, Y).
act(get(Direction), Entity) :-
    reach(Entity, Direction, X, Y),
    !,
    get_object(Entity, X, Y).
act(drop(Direction), Entity) :-
    reach(Entity, Direction, X, Y),
    (   wall_at(X, Y)
    ->  blame(Entity, failed_attempts, wall)
    ;   held(Entity, Object)
    ->  put_down(Object, X, Y)
    ;   blame(Entity, failed_attempts, empty_hands)
    ).
act(use(Direction), Entity) :-
    reach(Entity, Direction, X, Y),
    use_object(Entity, Direction, X, Y).
act(use(Spell, Direction), Entity) :-
    reach(Entity, Direction, X, Y),
    must_be(atom, Spell),
    Cast =.. [Spell, Direction],
    use_object(Entity, Cast, X, Y).
act(endGame, Entity) :-
    (   fields(Entity, entity{id: 0})
    ->  finish(gave_up)
    ;   finish(ended_by_maze)
    ).

reach(Entity, Direction, X, Y) :-
    location(Entity, X0, Y0),
    member(Direction, [right, left, up, down]),
    side(Direction, DX, DY),
    X is X0 + DX,
    Y is Y0 + DY.

obstacle(Mover, X, Y, Obstacle) :-
    (   cell(X, Y, Cell)
    ->  fields(Cell, cell{content: Content, occupants: Occupants}),
        (   wall(Content)
        ->  Obstacle = wall
        ;   Occupants \== [],
            solid_obstacle(Mover, Occupants, Obstacle)
        )
    ;   occupants(X, Y, Occupants),
        solid_obstacle(Mover, Occupants, Obstacle)
    ->  true
    ;   fields(Mover, entity{id: 0}),
        note_choice(off_the_board, _{}),
        fail
    ).

solid_obstacle(Mover, Occupants, solid) :-
    member(Other, Occupants),
    \+ same_term(Other, Mover),
    (   fields(Other, entity{solid: true})
    ;   fields(Mover, entity{solid: true})
    ).

blame(Entity, Counter, Reason) :-
    (   fields(Entity, entity{id: 0})
    ->  penalise(Counter, Reason)
    ;   true
    ).

%!  get_object(+Entity, +X, +Y) is semidet.
%
%   Fails, having taken it, if the player takes an object that lacks a name or a description.

get_object(Entity, X, Y) :-
    occupants(X, Y, Occupants),
    include(object_other_than(Entity), Occupants, Objects),
    (   Objects == []
    ->  blame(Entity, failed_attempts, nothing_there)
    ;   held(Entity, _)
    ->  blame(Entity, failed_attempts, hands_full)
    ;   fields(Entity, entity{id: 0})
    ->  player_takes(Objects, Entity)
    ;   Objects = [First|_],
        pick_up(Entity, First)
    ).

object_other_than(Entity, Object) :-
    fields(Object, entity{type: object}),
    \+ same_term(Entity, Object).

player_takes(Objects, Player) :-
    (   member(Object, Objects),
        static_object(Object),
        described(Object)
    ->  penalise(failed_attempts, static)
    ;   Objects = [First|_],
        pick_up(Player, First),
        (   described(First)
        ->  true
        ;   note_about(First, nameless_object, _{}),
            fail
        )
    ).

%!  described(+Object) is semidet.

described(Object) :-
    property(Object, name(_)),
    property(Object, description(_)).

%!  use_object(+Entity, +How, +X, +Y) is semidet.
%
%   How is a direction or Spell(Direction). Fails if the object has no use rule, or the rule fails.

use_object(Entity, How, X, Y) :-
    (   held(Entity, Object)
    ->  property(Object, use_rule(Rule)),
        closure(maze, Rule, 5, Closure),
        (   defined_closure(Closure, 5)
        ->  entity_id(Object, ObjectId),
            entity_id(Entity, UserId),
            once(call(Closure, ObjectId, UserId, X, Y, How))
        ;   brief_text(Rule, Text),
            note_about(Object, undefined_use_rule, _{rule: Text}),
            fail
        )
    ;   blame(Entity, failed_attempts, empty_hands)
    ).

mistake(Action, Reason) :-
    (   aimed(Action, Direction, Failure)
    ->  (   \+ \+ side(Direction, _, _)
        ->  Reason = Failure
        ;   Reason = bad_direction
        )
    ;   Reason = unknown_action
    ).

aimed(move(Direction),   Direction, bad_direction).
aimed(drop(Direction),   Direction, bad_direction).
aimed(get(Direction),    Direction, nameless_object).
aimed(use(Direction),    Direction, use_failed).
aimed(use(_, Direction), Direction, use_failed).

note_mistake(Reason, Action) :-
    (   memberchk(Reason-Code, [bad_direction-acted_askew, unknown_action-acted_unknown]),
        Action \== not_in_this_dialect
    ->  brief_text(Action, Text),
        note_choice(Code, _{action: Text})
    ;   true
    ).

note_about(Entity, Code, Details) :-
    look(Entity, Look),
    brief_text(Look, Text),
    put_dict(entity, Details, Text, AllDetails),
    note(maze, Code, AllDetails).
