load_behaviour(arithmeticDoor).

scene :- door, maybe(door).

door :-
    item(Door, ?, [solid(true), static(true)]), item(Left, ?, []), item(Right, ?, []),
    any(Options, [[], [operators([/])], [operators([-, *])], [operators([+])]]),
    arithmeticDoor(init, Door, Left, Right, Answer, Options),
    item(Key, Answer, [use_rule(arithmeticDoorKey)]),
    maybe(in_hand(Key)),
    randomBetween(0, 4, Count),
    some(KeyOptions,
         [distributed, add_properties([appearance(attribs(bold, red, white)), name(x)])]),
    arithmeticDoor(createRandomKeys, Door, Count, location(rnd(1, 7), rnd([1, 3, 5])), Ids,
         KeyOptions),
    show(Ids).
