load_behaviour(magicWand).

scene :- wand(Wand), in_hand(Wand), wand(_), times(6, target).

wand(Id) :-
    spot(X, Y),
    any(Options,
         [[], [setStandardSpells(true)], [setStandardSpells(true)], [setStandardSpells(false)]]),
    magicWand(create(Id, X, Y, Options)),
    maybe(spell(Id)), maybe(spell(_)),
    any(Then, [true, true, true, magicWand(setStandardSpells(Id)), magicWand(destroy(Id)),
               magicWand(destroyAll(Id))]),
    call(Then).

spell(Id) :-
    any(Name, [zap, zap, flIpEnDO]), any(Arity, [1, 1, 1, 0, 2]), any(Goal, [zap, fizzle]),
    magicWand(hashSpellName(Name, Hash)),
    magicWand(newSpell(Id, Hash, Arity, 'pl-man':Goal)).

zap(Wand, User, X, Y, Arguments) :- show(zap(Wand, User, X, Y, Arguments)).
fizzle(Wand, _, _, _, _) :- show(fizzle(Wand)), fail.

target :-
    some(Properties, [solid(true), solid(true), static(true), magic_locked(true), pushable(false),
                      avoid_magic(true), magic_locked(true)]),
    item(_, t, Properties).
