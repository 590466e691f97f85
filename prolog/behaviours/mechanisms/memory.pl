:- module(memory,
          [ remember/2,
            recall/3,
            recall/4,
            forget/2,
            remember_for_game/1,
            recall_for_game/2
          ]).

/** <module> The state of behaviours

A state is a record (see game/records.pl), kept on an entity under the record's name. It goes with
the game, so a behaviour has nothing to reset.
*/

:- use_module('../../game/entities', [entity/2]).
:- use_module('../../game/lasting', [without/3]).
:- use_module('../../game/records').

% State that belongs to no entity is kept on the property set that every game starts with.
game_id(1).

%!  remember(+Id, +State) is semidet.
%
%   Keeps a copy of State, in place of any with its name. Fails for an unknown id.

remember(Id, Given) :-
    functor(Given, Name, _),
    forget(Id, Name),
    entity(Id, Entity),
    fields(Entity, entity{memories: Others}),
    duplicate_term(Name-Given, Memory),
    update(Entity, entity{memories: [Memory|Others]}).

%!  recall(+Id, +Name, -State) is semidet.
%!  recall(+Id, +Name, -State, -Entity) is semidet.
%
%   State is the kept record itself, which update/2 can change.

recall(Id, Name, State) :-
    recall(Id, Name, State, _).

recall(Id, Name, State, Entity) :-
    entity(Id, Entity),
    fields(Entity, entity{memories: Memories}),
    named(Memories, Name, _-State).

named([First|Rest], Name, Memory) :-
    (   First = Name-_
    ->  Memory = First
    ;   named(Rest, Name, Memory)
    ).

%!  forget(+Id, +Name) is det.

forget(Id, Name) :-
    (   entity(Id, Entity),
        fields(Entity, entity{memories: Memories}),
        named(Memories, Name, Memory)
    ->  without(Memories, Memory, Others),
        update(Entity, entity{memories: Others})
    ;   true
    ).

%!  remember_for_game(+State) is det.
%!  recall_for_game(+Name, -State) is semidet.

remember_for_game(State) :-
    game_id(Id),
    remember(Id, State).

recall_for_game(Name, State) :-
    game_id(Id),
    recall(Id, Name, State).
