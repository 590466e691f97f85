% In each turn, one call of the maze API, on any entity: carried, destroyed or unknown ones too.
scene :-
    times(5, bystander), bystander(8), item(Id, k, [use_rule(ring)]), maybe(in_hand(Id)),
    createGameEntity(x, plain, rnd(1, 7), rnd([1, 5]), inactive, norule, 0),
    createGameEntity(y, object, 2, 2, inactive, norule, data(y, solid, not_static, ring, why)),
    createGameEntity('', director, -1, -1, active, direct, 0).

ring(Id, User, X, Y, How) :- show(ring(Id, User, X, Y, How)).

direct(Director) :-
    findall(Id, ( between(0, Director, Id), Id \== 1, Id \== Director ), Ids),
    any(Id, [999|Ids]), any(Other, Ids),
    (   entityLocation(Other, X, Y, _), any(yes, [yes, no])
    ->  true
    ;   randomBetween(-1, 9, X), randomBetween(-1, 7, Y)
    ),
    side(Side),
    findall(Goal, call_on(Id, X, Y, Side, Goal), Goals),
    any(Goal, Goals),
    (   Goal = all(Query)
    ->  findall(Query, Query, Answers), show(Query-Answers)
    ;   call(Goal)
    ->  show(Goal)
    ;   show(failed(Goal))
    ).

call_on(Id, X, Y, Side, all(Query)) :-
    member(Query,
           [ entityLocation(Id, _, _, _), entityLocation(_, X, Y, _), entityType(Id, _),
             entityType(_, object), isObjectGot(_), see(Id, normal, _, _), see(Id, list, _, _),
             see(Id, list, Side, [a|_]), see(_, Side, _), havingObject(Id, _),
             havingObject(Id, name(_))
           ]).
call_on(Id, X, Y, Side, Goal) :-
    member(Goal,
           [ aliveEntity(Id), solidEntity(Id), staticObject(Id), isObjectGot(Id),
             entityName(Id, _), changeEntityAppearance(Id, @, @),
             activateEntity(Id), deactivateEntity(Id), dropObjectIfEntityHas(Id),
             changeEntityLocation(Id, X, Y, _, _), on_map(moveEntity, Id, X, Y),
             on_map(eatDot, Id, X, Y), glance(Id, X, Y, _), on_board(Id, getObjectFrom(Id, X, Y)),
             on_board(Id, useObjectTo(Id, Side, X, Y)), seeEntities(first, X, Y, Side, _),
             collision(X, Y),
             isInsideMap(X, Y), getAllEntitiesFrom(_, X, Y, [Id]), setDCellContent(X, Y, '#'),
             setDCellContent(X, Y, '.'), ignore(destroyEverythingAt(X, Y, [@, a, ''], [Id])),
             dynamicProperties(get(Id, solid, _)), dynamicProperties(create(_, [a(1)])),
             doAction(Id, say(hi)), doAction(Id, move(Side)), \+ d_object(Id, _),
             playerStats(get(remaining_dots(_))), playerStats(add(collisions, 2)), dotEaten
           ]).
call_on(Id, _, _, _, Goal) :-
    Id \== 0,
    member(Goal,
           [ destroyGameEntity(Id), checkSamePlaceAsOtherObjectAndDestroy(Id),
             objectName(Id, _), changeObjectName(Id, z, _),
             changeEntityAppearance(Id, z, _),
             changeEntityAppearance(Id, _, _, red, _),
             if_it_has(solid, Id, dynamicProperties(add(Id, a(1)))),
             if_it_has(solid, Id, makeObjectSolid(Id)),
             if_it_has(solid, Id, makeObjectNotSolid(Id)),
             if_it_has(appearance, Id, invertEntityColors(Id)),
             if_it_has(static, Id, makeObjectStatic(Id))
           ]).

on_map(Name, Id, X, Y) :- getDMap(Map), call(Name, Id, Map, X, Y).
glance(Id, X, Y, Seen) :- getDMap(Map), findall(What, whatYouSee(Id, Map, X, Y, What), Seen).
on_board(Id, Goal) :- entityType(Id, Type), Type \== object, call(Goal).
if_it_has(Name, Id, Goal) :- dynamicProperties(get(Id, Name, _)), call(Goal).
