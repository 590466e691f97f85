load_behaviour(gunBasic).

scene :- gun(Gun), gun(_), maybe(in_hand(Gun)), times(5, bystander).

gun(Id) :-
    item(Id, '¬', [use_rule(gunBasic)]),
    any(Rounds, [-1, 0, 1, 2, 5, 50, 50]), any(AtEmpty, [destroy, keep]),
    some(Targets, [g, a, 'B', 'D', 'E', p, c, n, '#', '.', ' ', '']),
    (   any(no, [yes, yes, yes, yes, no]) -> true ; gunBasic(init, Id, Rounds, Targets, AtEmpty) ).
