:- module(creation,
          [ create_entity/8,
            create_entity_as/8,
            position/4,
            written_rule/2
          ]).

/** <module> Entities as mazes describe them
*/

:- use_module(library(error), [must_be/2]).
:- use_module('../game/chance', [draw_between/4, pick/3]).
:- use_module('../game/entities', [fresh_id/1]).
:- use_module('../game/lifecycle', [spawn_as/9]).
:- use_module('../game/records').
:- use_module('../program/compiler', [closure/4]).
:- use_module('../program/namespace', [original_name/2]).

%!  create_entity(-Id, +Look, +Type, +X, +Y, +State, +Rule, +Data) is semidet.
%!  create_entity_as(+Id, +Look, +Type, +X, +Y, +State, +Rule, +Data) is semidet.
%
%   The arguments are those of createGameEntity/8.

create_entity(Id, Look, Type, X, Y, State, Rule, Data) :-
    var(Id),
    fresh_id(Id),
    create_entity_as(Id, Look, Type, X, Y, State, Rule, Data).

create_entity_as(Id, Look, Type, GivenX, GivenY, State, Rule, Data) :-
    position(GivenX, GivenY, X, Y),
    (   State == active
    ->  Active = true
    ;   Active = false
    ),
    data_properties(Data, Properties),
    closure(maze, Rule, 1, Closure),
    spawn_as(Id, Look, Type, X, Y, Active, Closure, Properties, _).

%!  position(+GivenX, +GivenY, -X, -Y) is semidet.
%
%   Each is an integer, rnd(Low, High) or rnd(List).

position(GivenX, GivenY, X, Y) :-
    coordinate(GivenX, X),
    coordinate(GivenY, Y).

coordinate(rnd(Low, High), Value) => draw_between(maze, Low, High, Value).
coordinate(rnd(List), Value)      => pick(maze, List, Value).
coordinate(Given, Value)          => must_be(integer, Given), Value = Given.

data_properties(data(Name, Solid, Static, Use, Text), Properties) =>
    truth(Solid == solid, IsSolid),
    truth(Static == static, IsStatic),
    Properties = [name(Name), solid(IsSolid), static(IsStatic), use_rule(Use), description(Text)].
data_properties(List, Properties), is_list(List) =>
    Properties = List.
data_properties(_, Properties) =>
    Properties = [].

truth(Test, Truth) :-
    (   call(Test)
    ->  Truth = true
    ;   Truth = false
    ).

%!  written_rule(+Entity, -Rule) is det.
%
%   Its control rule, as the maze named it.

written_rule(Entity, Rule) :-
    fields(Entity, entity{rule: _:Closure}),
    Closure =.. [Stored|Arguments],
    (   original_name(Stored, Name)
    ->  Rule =.. [Name|Arguments]
    ;   Rule = Closure
    ).
