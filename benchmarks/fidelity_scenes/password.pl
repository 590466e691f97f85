load_behaviour(password).

scene :-
    any(When, [before, after]),
    (   When == before -> actor(Checker, passwordChecker) ; true ),
    dial(A, [1, 2]), dial(B, [a, '2', 3]),
    (   When == after -> actor(Checker, passwordChecker) ; true ),
    any(Password, ['1a', '22', '13']), term_hash(Password, 1, 2147483647, Hash),
    any(Goal, ['pl-man':show(open), fail]),
    passwordChecker(init, Checker, [passwordDigits([A, B]), password(Hash), action(Goal)]),
    times(4, bystander(7)).

dial(Id, Digits) :-
    actor(Id, passwordDigit),
    plate(Id, Digits),
    maybe(plate(Id, [x, y])).

plate(Id, Digits) :- spot(X, Y), passwordDigit(init, Id, [digits(Digits), switchPos(X, Y)]).
