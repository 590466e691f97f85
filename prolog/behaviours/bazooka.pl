:- module(bazooka, [bazooka/3, bazooka/5, bazooka/6]).

/** <module> Fires missiles
*/

:- use_module('../game/records').
:- use_module(mechanisms/behaviour_setup, [at_least/2, configure/2, option_value/3]).
:- use_module(mechanisms/memory, [recall/3, remember/2]).
:- use_module(mechanisms/remarks, [remark/1]).
:- use_module(mechanisms/things, [spawn_tool/7]).
:- use_module(missile, [missile/5]).

:- layout(launcher, [rounds, missile_options]).

bazooka(init, Id, Options) :-
    configure(bazooka,
              ( option_value(ammo(Rounds), Options, 1),
                option_value(power(Radius), Options, 1),
                option_value(speed(Speed), Options, 1),
                at_least(0, Rounds),
                at_least(1, Radius),
                at_least(1, Speed),
                fields(Launcher, launcher{rounds: Rounds,
                                          missile_options: [power(Radius), speed(Speed)]}),
                remember(Id, Launcher)
              )).

bazooka(create, Id, Look, X, Y, Options) :-
    spawn_tool(bazooka, Look, attribs(bold, cyan, default), X, Y, bazooka, Id),
    bazooka(init, Id, Options).

bazooka(create, Look, X, Y, Options) =>
    bazooka(create, _, Look, X, Y, Options).
bazooka(Id, _User, X, Y, How) =>
    recall(Id, launcher, Launcher),
    fields(Launcher, launcher{rounds: Rounds, missile_options: Options}),
    (   Rounds > 0
    ->  Left is Rounds - 1,
        update(Launcher, launcher{rounds: Left}),
        missile(create, X, Y, How, Options)
    ;   remark('Click. The bazooka is empty.')
    ).
