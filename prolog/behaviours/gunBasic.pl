:- module(gunBasic, [gunBasic/5]).

/** <module> An instant shot along a line
*/

:- use_module(library(lists), [member/2, nth0/3]).
:- use_module('../game/entities', [entities_at/3, entity/2]).
:- use_module('../game/lifecycle', [destroy/1]).
:- use_module('../game/properties', [look/2]).
:- use_module('../game/records').
:- use_module('../game/sight', [ray/3]).
:- use_module(mechanisms/behaviour_setup, [configure/2]).
:- use_module(mechanisms/looking, [ahead/6]).
:- use_module(mechanisms/memory, [recall/4, remember/2]).
:- use_module(mechanisms/remarks, [remark/1]).

:- layout(gun, [rounds, targets, when_empty]).

gunBasic(init, Id, Rounds, Targets, WhenEmpty) =>
    configure(gunBasic,
              ( integer(Rounds),
                is_list(Targets),
                memberchk(WhenEmpty, [destroy, keep]),
                fields(Gun, gun{rounds: Rounds, targets: Targets, when_empty: WhenEmpty}),
                remember(Id, Gun)
              )).
gunBasic(Id, UserId, X, Y, How) =>
    (   recall(Id, gun, Gun, Weapon),
        fields(Gun, gun{rounds: Rounds, targets: Targets, when_empty: WhenEmpty}),
        Rounds > 0
    ->  entity(UserId, User),
        fire(User, X, Y, How, Targets),
        Left is Rounds - 1,
        update(Gun, gun{rounds: Left}),
        (   Left =:= 0,
            WhenEmpty == destroy
        ->  destroy(Weapon)
        ;   true
        )
    ;   remark('Click. The gun is empty.')
    ).

% Fails if the nearest target is a part of the grid, with no entity like it further on.
fire(User, X0, Y0, Direction, Targets) :-
    (   ray(User, Direction, Whats),
        member(Target, Whats),
        memberchk(Target, Targets)
    ->  nth0(Distance, Whats, Target),
        ahead(X0, Y0, Direction, Distance, X, Y),
        entities_at(X, Y, Entities),
        member(Victim, Entities),
        look(Victim, Target),
        !,
        destroy(Victim),
        remark('Bang! A hit.')
    ;   remark('Bang! A miss.')
    ).
