load_behaviour(soccerGoal).
load_behaviour(launchBall).

scene :- maybe(match), launchBall(autoBallCreator, 5, -1, rnd(1, 7), rnd(1, 5)), match.

match :-
    actor(Board, soccerGoal),
    findall(Net, ( between(1, 4, _), net(Net) ), Nets),
    randomBetween(0, 9, Goals), some(Looks, [a, g, c]),
    soccerGoal(init, Board, Goals, [o|Looks], Nets, []).

net(Id) :-
    any(Solid, [true, false]), any(Static, [true, false]),
    item(Id, =, [solid(Solid), static(Static)]).
