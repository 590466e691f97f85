load_behaviour(pushBlocks).

scene :- maybe(lever), lever, times(6, bystander).

lever :-
    item(Lever, \, [use_rule(pushBlocks)]),
    in_hand(Lever),
    findall(Block, ( between(1, 7, _), block(Block) ), Blocks),
    pushBlocks(init, Lever, Blocks).

block(Id) :- any(Solid, [true, true, false]), item(Id, '%', [solid(Solid), static(true)]).
