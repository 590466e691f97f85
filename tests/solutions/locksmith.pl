:- use_module('pl-man-game/main').
:- dynamic trail/1, found/3, plan/1.

trail([]).

opposite(left, right).
opposite(up, down).
opposite(down, up).
opposite(right, left).

opens(r, 'R').
opens(g, 'G').
opens(b, 'B').

beside(Dir, What) :- opposite(Dir, _), see(normal, Dir, What).

forwards(Dir, move(Dir)).
backwards(Dir, move(Back)) :- opposite(Dir, Back).

errand(Key, DoorSide, Plan) :-
    found(Key, KeySide, Trail),
    reverse(Trail, Route),
    maplist(forwards, Route, There),
    maplist(backwards, Trail, Back),
    append([There, [get(KeySide)], Back, [use(DoorSide)]], Plan).

do(Action) :- retract(plan([Action|Rest])), assertz(plan(Rest)).
do(move(none)) :-
    beside(Dir, Key), opens(Key, _), \+ found(Key, _, _),
    trail(Trail), assertz(found(Key, Dir, Trail)).
do(move(Dir)) :- beside(Dir, '.'), retract(trail(Trail)), assertz(trail([Dir|Trail])).
do(Action) :- retract(trail([Dir|Trail])), assertz(trail(Trail)), backwards(Dir, Action).
do(move(none)) :-
    beside(Dir, Door), opens(Key, Door), errand(Key, Dir, Plan), assertz(plan(Plan)).
