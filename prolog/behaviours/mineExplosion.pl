:- module(mineExplosion, [mine/1, mine/5, explosion/1, explosion/4]).

/** <module> A mine whose fuse is lit by picking it up and putting it down
*/

:- use_module('../game/entities', [carried/1, entity/2, on_board/1]).
:- use_module('../game/records').
:- use_module(mechanisms/behaviour_setup, [at_least/2, configure/2, option_value/3]).
:- use_module(mechanisms/blast, [blast_around/3, burn/1, explode/3, make_flame/3]).
:- use_module(mechanisms/memory, [recall/4, remember/2]).
:- use_module(mechanisms/remarks, [remark/1]).

% `phase` goes from `idle` through `primed` to `lit`.
:- layout(fuse, [phase, turns, radius, spared]).

mine(init, Id, Turns, Radius, Options) :-
    configure(mineExplosion,
              ( at_least(1, Turns),
                at_least(0, Radius),
                option_value(no_destroy(Spared), Options, []),
                fields(Fuse, fuse{phase: idle, turns: Turns, radius: Radius, spared: Spared}),
                remember(Id, Fuse)
              )).

mine(Id) :-
    recall(Id, fuse, Fuse, Mine),
    fields(Fuse, fuse{phase: Phase}),
    tick(Phase, Fuse, Mine).

tick(idle, Fuse, Mine) :-
    carried(Mine),
    update(Fuse, fuse{phase: primed}).
tick(primed, Fuse, Mine) :-
    on_board(Mine),
    update(Fuse, fuse{phase: lit}),
    remark('The mine starts to tick.').
tick(lit, Fuse, Mine) :-
    fields(Fuse, fuse{turns: Turns, radius: Radius, spared: Spared}),
    (   Turns > 1,
        on_board(Mine)
    ->  Left is Turns - 1,
        update(Fuse, fuse{turns: Left})
    ;   explode(Mine, Radius, Spared)
    ).

explosion(wave, Id, Radius, Options) :-
    configure(mineExplosion,
              ( at_least(0, Radius),
                option_value(no_destroy(Spared), Options, []),
                entity(Id, Entity),
                blast_around(Entity, Radius, Spared)
              )).
explosion(init, Id, Turns, Options) :-
    configure(mineExplosion,
              ( at_least(1, Turns),
                option_value(no_destroy(Spared), Options, []),
                make_flame(Id, Turns, Spared)
              )).

explosion(Id) :-
    burn(Id).
