load_behaviour(respawnPoint).
load_behaviour(enemyBasicMovement).

scene :- nest, maybe(nest).

nest :-
    item(A, q, []), make(B, n, non_interactive, active, stroll, []), item(C, q, []),
    maybe(destroyGameEntity(C)),
    randomBetween(1, 4, Most),
    any(Type, [[], [type(object)], [type(object)], [type(ghost)]]),
    some(Others, [app(r), active(inactive), crule(enemyBasicMovement), name(rat), solid(true),
                  static(true), use_rule(norule), description(rat),
                  appearance(attribs(bold, red, white))]),
    append(Type, Others, Properties),
    some(Goals, [fail, 'pl-man':enemyBasicMovement(init, Id, up-down, ['#']),
                 'pl-man':randomBetween(1, 9, N), 'pl-man':show(born(Id, N))]),
    any(Options, [[], [probRespawn(100)], [probRespawn(1000)]]),
    respawnPoint(init, [A, B, C], Most, Properties, [Id|Goals], Options).
