load_behaviour(cauldron).

scene :-
    pot(A), pot(B),
    times(4, recipe([A, A, B, _])),
    times(8, ingredient).

pot(Id) :-
    spot(X, Y), any(Options, [[], [], [heat(3)]]),
    cauldron(create(Id, X, Y, Options)),
    maybe(makeObjectNotStatic(Id)), maybe(makeObjectNotSolid(Id)).

recipe(Owners) :-
    any(Owner, Owners), any(Names, [[a], [a], [b], [a, a], [a, b], [b, a], [a, a, a]]),
    any(Times, [-1, 0, 1, 1, 2, 3, 9]),
    Owners = [Pot|_],
    any(Then, [true, true, fail, 'pl-man':cauldron(init(Pot, [])), 'pl-man':cauldron(init(Pot, [])),
               'pl-man':cauldron(destroy(Pot)), 'pl-man':cauldron(destroyAll(Pot)),
               'pl-man':destroyGameEntity(Pot)]),
    cauldron(hashRecipe(Names, Hash)),
    cauldron(newRecipe(Owner, Hash, Times, [Then, 'pl-man':show(Names-Times-Owner)])).

ingredient :- any(Name, [a, a, b]), item(_, Name, []).
