:- module(blast,
          [ explode/3,
            blast_around/3,
            make_flame/3,
            burn/1
          ]).

/** <module> Explosions

A blast is a square of mortal flames. In its turn, a flame clears its cell of all but other flames
and what is spared, which is a list of appearances.
*/

:- use_module('../../game/entities', [entity_id/2, location/3]).
:- use_module('../../game/lifecycle', [clear_cell/3, destroy/1]).
:- use_module('../../game/records').
:- use_module(looking, [among/2]).
:- use_module(memory, [recall/3, recall/4, remember/2]).
:- use_module(things, [spawn_hazard/7]).

:- layout(flame, [turns, spared]).

%!  explode(+Entity, +Radius, +Spared:list) is semidet.
%
%   The entity is replaced by a blast.

explode(Entity, Radius, Spared) :-
    blast_around(Entity, Radius, Spared),
    destroy(Entity).

%!  blast_around(+Entity, +Radius, +Spared:list) is semidet.

blast_around(Entity, Radius, Spared) :-
    location(Entity, CentreX, CentreY),
    Least is -Radius,
    forall(( between(Least, Radius, DX), between(Least, Radius, DY) ),
           ( X is CentreX + DX,
             Y is CentreY + DY,
             spawn_hazard(*, attribs(bold, yellow, red), [], X, Y, burn, Id),
             make_flame(Id, 1, Spared)
           )).

%!  make_flame(+Id, +Turns, +Spared:list) is semidet.

make_flame(Id, Turns, Spared) :-
    fields(Flame, flame{turns: Turns, spared: Spared}),
    remember(Id, Flame).

%!  burn(+Id) is semidet.

burn(Id) :-
    recall(Id, flame, Flame, Entity),
    fields(Flame, flame{turns: Turns, spared: Spared}),
    location(Entity, X, Y),
    clear_cell(X, Y, survives(Spared)),
    (   Turns > 1
    ->  Left is Turns - 1,
        update(Flame, flame{turns: Left})
    ;   destroy(Entity)
    ).

survives(Spared, content(Content)) :-
    memberchk(Content, Spared).
survives(Spared, entity(Entity)) :-
    (   among(Spared, Entity)
    ;   entity_id(Entity, Id),
        recall(Id, flame, _)
    ).
