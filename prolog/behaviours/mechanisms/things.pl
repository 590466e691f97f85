:- module(things,
          [ spawn_tool/7,
            spawn_hazard/7,
            spawn_overseer/3
          ]).

/** <module> The entities that behaviours make

Colours are attribs(Style, Foreground, Background).
*/

:- use_module('../../game/entities', [entity_id/2]).
:- use_module('../../game/lifecycle', [spawn/8]).
:- use_module('../../maze/creation', [create_entity/8]).

:- meta_predicate
    spawn_hazard(+, +, +, +, +, 1, -),
    spawn_overseer(+, 1, -).

%!  spawn_tool(+Name, +Look, +Colours, +X, +Y, +Rule, -Id) is semidet.
%
%   An inactive, portable object whose use and control rule is Rule. X and Y may be random.

spawn_tool(Name, Look, Colours, X, Y, Rule, Id) :-
    create_entity(Id, Look, object, X, Y, inactive, Rule,
                  [ name(Name), solid(false), static(false), use_rule(Rule), description(Name),
                    appearance(Colours)
                  ]).

%!  spawn_hazard(+Look, +Colours, +Properties, +X, +Y, :Rule, -Id) is det.
%
%   An active mortal that is not solid.

spawn_hazard(Look, Colours, Properties, X, Y, Rule, Id) :-
    spawn(Look, mortal, X, Y, true, Rule, [appearance(Colours)|Properties], Entity),
    entity_id(Entity, Id).

%!  spawn_overseer(+Properties, :Rule, -Id) is det.
%
%   An invisible object off the grid, there only to have its rule called in each turn.

spawn_overseer(Properties, Rule, Id) :-
    spawn('', object, -1, -1, true, Rule, Properties, Entity),
    entity_id(Entity, Id).
