% The rules of a turn: entities that move, take, drop, use and speak at random, and mortals.
scene :- times(4, extra), times(3, tool), times(2, bystander).

extra :- actor(_, improvise).

tool :-
    some(Properties, [static(true), solid(true), use_rule(relay), use_rule(balk)]),
    item(_, t, Properties).

improvise(Id) :-
    side(Side),
    any(Action, [move(Side), move(Side), move(Side), move(none), unrestricted_move(Side), get(Side),
                 get(Side), drop(Side), use(Side), use(zap, Side), say(boo), say(1), dance,
                 get(here),
                 unrestricted_move(none), move(_), get(_), drop(_)]),
    \+ ( Action = get(_), objectName(Id, h) ),  % the original loses what a carried object carries
    any(How, [doAction(Id, Action), doAction(Id, Action), doAction(Id, Action), at_once(Id, Action),
              assert(d_doAction(Id, Action)), asserta(d_doAction(Id, Action)),
              (doAction(Id, Action), doAction(Id, Action)), listen(Id)]),
    call(How).

at_once(Id, Action) :- getDMap(Map), doEntityAction(Id, Map, Action).

listen(Id) :- hear(Id, list, Sounds), Sounds \== [], show(Id-Sounds).

relay(_, User, _, _, _) :- side(Side), doAction(User, move(Side)).
balk(_, _, _, _, _) :- fail.
