/* A toy with the original's interface, so that its driver and wall are tested without it.

The maze is a row of dots. move(right) eats the next, and any other action is erroneous.
*/

:- module('pl-man', [play/4, see/3, hear/2, havingObject/0, havingObject/1]).

:- dynamic stat/2.

play(File, _, _, Options) :-
    memberchk(max_moves(Limit), Options),
    consult(File),
    num_dots(Dots),
    forall(member(Name-Value,
                  [ movements-0, max_movements-Limit, remaining_dots-Dots, collisions-0,
                    bad_attempts-0, unknown_actions-0, fails-0
                  ]),
           assertz(stat(Name, Value))),
    (   initMap
    ->  turns(Limit)
    ;   halt
    ).

turns(Limit) :-
    (   stat(movements, Moves),
        Moves =< Limit,
        playerStats(get(game_status, running))
    ->  turn,
        playerStats(add(movements, 1)),
        turns(Limit)
    ;   true
    ).

turn :-
    (   user:do(Action)
    ->  (   Action == move(right)
        ->  dotEaten
        ;   playerStats(add(unknown_actions, 1))
        )
    ;   playerStats(add(fails, 1))
    ).

dotEaten :-
    playerStats(add(remaining_dots, -1)).

playerStats(get(game_status, running)) :- \+ stat(remaining_dots, 0).
playerStats(get(Name, Value))          :- stat(Name, Value).
playerStats(add(Name, More))           :-
    once(retract(stat(Name, Before))),
    Value is Before + More,
    assertz(stat(Name, Value)).

getDMap([Top, Row, Bottom]) :-
    map([Wall|_]),
    atom_chars(Wall, Top),
    Bottom = Top,
    entityLocation(0, X, _, _),
    stat(remaining_dots, Left),
    findall(' ', between(1, X, _), Eaten),
    findall('.', between(1, Left, _), Dots),
    append([[#], Eaten, Dots, [#]], Row).

entityLocation(0, X, 1, @) :-
    num_dots(Dots),
    stat(remaining_dots, Left),
    X is 1 + Dots - Left.

see(normal, right, '.').
see(list, right, ['.', #]).
entityType(0, pacman).
collision(_, _, [[#]]).
addSolidObject(_).

hear(_, _) :- fail.
hear(_, _, _) :- fail.
havingObject :- fail.
havingObject(_) :- fail.
isObjectGot(_) :- fail.
