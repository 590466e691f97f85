:- module(old_facts, []).

/** <module> The engine's state as the dynamic facts that old mazes read and change

    d_doAction(Id, Action)      an entry of the action queue
    d_object(Id, Object)        Id carries something
    d_entity(Id, Type, State, Rule, location(X, Y, Look), data(Name, Solid, Static, Use, Text))
    d_entityId(Id)              the id that the next entity will get
*/

:- use_module(library(lists), [member/2]).
:- use_module('../game/action_queue').
:- use_module('../game/entities').
:- use_module('../game/lifecycle', [destroy/1]).
:- use_module('../game/properties', [property/2]).
:- use_module('../game/records').
:- use_module(creation, [create_entity_as/8, written_rule/2]).
:- use_module(maze_api, [aliveEntity/1]).

:- multifile
    compiler:vocabulary/3,
    guarded_database:engine_fact/2,
    guarded_database:add_engine_fact/2,
    guarded_database:remove_engine_fact/1.

compiler:vocabulary(maze, Goal, Safe) :-
    query(Goal, Query),
    Safe = old_facts:Query.

query(d_doAction(Id, Action), queued(Id, Action)).
query(d_object(Id, ObjectId), carries(Id, ObjectId, _)).
query(d_entity(Id, _, _, _, _), aliveEntity(Id)).
query(d_entity(Id, Type, State, Rule, Place, Data), described(Id, Type, State, Rule, Place, Data)).
query(d_entityId(Id), next_id(Id)).

guarded_database:engine_fact(maze, d_doAction(_, _)).
guarded_database:engine_fact(maze, d_object(_, _)).
guarded_database:engine_fact(maze, d_entity(_, _, _, _, _, _)).

guarded_database:add_engine_fact(End, d_doAction(Id, Given)) :-
    entity(Id, Entity),
    duplicate_term(Given, Action),
    (   End == asserta
    ->  enqueue_first(Entity, Action)
    ;   enqueue(Entity, Action)
    ).
guarded_database:add_engine_fact(_, d_entity(Id, Type, State, Rule, location(X, Y, Look), Data)) :-
    entity(Id, Retracted),
    \+ exists(Retracted),
    create_entity_as(Id, Look, Type, X, Y, State, Rule, Data).

guarded_database:remove_engine_fact(d_doAction(Id, Action)) :-
    unqueue(Id, Action).
guarded_database:remove_engine_fact(d_object(Id, ObjectId)) :-
    carries(Id, ObjectId, Object),
    destroy(Object).
guarded_database:remove_engine_fact(d_entity(Id, Type, State, Rule, Place, Data)) :-
    described(Id, Type, State, Rule, Place, Data),
    entity(Id, Entity),
    destroy(Entity).

carries(CarrierId, ObjectId, Object) :-
    carried_objects(Objects),
    member(Object, Objects),
    fields(Object, entity{id: ObjectId, carrier: CarrierId}).

described(Id, Type, State, Rule, location(X, Y, Look), Data) :-
    board_entities(Entities),
    member(Entity, Entities),
    fields(Entity, entity{id: Id, type: Type, x: X, y: Y, look: Look, active: Active}),
    flag_word(Active, active, inactive, State),
    written_rule(Entity, Rule),
    data(Entity, Data).

data(Entity, Data) :-
    (   property(Entity, name(Name)),
        property(Entity, solid(IsSolid)),
        property(Entity, static(IsStatic)),
        property(Entity, use_rule(Use)),
        property(Entity, description(Text))
    ->  flag_word(IsSolid, solid, not_solid, Solid),
        flag_word(IsStatic, static, not_static, Static),
        Data = data(Name, Solid, Static, Use, Text)
    ;   Data = 0
    ).

flag_word(true, Yes, _, Word) => Word = Yes.
flag_word(_, _, No, Word)     => Word = No.
