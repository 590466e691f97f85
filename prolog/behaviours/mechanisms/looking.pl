:- module(looking,
          [ way_open/3,
            in_sight/3,
            among/2,
            embedded/1,
            ahead/6
          ]).

/** <module> The questions that movers, shooters and projectiles ask
*/

:- use_module(library(lists), [member/2]).
:- use_module('../../game/directions', [sight_offset/3]).
:- use_module('../../game/entities', [entities_at/3, location/3]).
:- use_module('../../game/grid', [wall_at/2]).
:- use_module('../../game/properties', [look/2, solid/1]).
:- use_module('../../game/sight', [glance/3, ray/3]).

%!  way_open(+Entity, +Direction, +Limits:list) is semidet.
%
%   A glance shows something that is not a limit.

way_open(Entity, Direction, Limits) :-
    glance(Entity, Direction, What),
    \+ memberchk(What, Limits),
    !.

%!  in_sight(+Entity, +Direction, +Targets:list) is semidet.

in_sight(Entity, Direction, Targets) :-
    ray(Entity, Direction, Whats),
    member(Target, Targets),
    memberchk(Target, Whats),
    !.

%!  among(+Looks:list, +Entity) is semidet.

among(Looks, Entity) :-
    look(Entity, Look),
    memberchk(Look, Looks).

%!  embedded(+Projectile) is semidet.
%
%   Its cell holds a wall or another solid entity.

embedded(Projectile) :-
    location(Projectile, X, Y),
    (   wall_at(X, Y)
    ;   entities_at(X, Y, Entities),
        member(Other, Entities),
        solid(Other),
        \+ same_term(Other, Projectile)
    ),
    !.

%!  ahead(+X0, +Y0, +Direction, +Cells, -X, -Y) is semidet.

ahead(X0, Y0, Direction, Cells, X, Y) :-
    ground(Direction),
    sight_offset(Direction, DX, DY),
    !,
    X is X0 + DX * Cells,
    Y is Y0 + DY * Cells.
