:- module(automaticArcher,
          [ automaticArcher/1, automaticArcher/6,
            automaticArcherBullet/1, automaticArcherBullet/3
          ]).

/** <module> Shoots arrows in one direction, and reloads between shots
*/

:- use_module('../game/action_queue', [enqueue/2]).
:- use_module('../game/chance', [draw/3]).
:- use_module('../game/directions', [side/3]).
:- use_module('../game/entities', [entity/2, location/3]).
:- use_module('../game/lifecycle', [destroy/1]).
:- use_module('../game/properties', [look/2]).
:- use_module('../game/records').
:- use_module(mechanisms/behaviour_setup, [at_least/2, configure/2]).
:- use_module(mechanisms/looking, [embedded/1, in_sight/3]).
:- use_module(mechanisms/memory, [recall/4, remember/2]).
:- use_module(mechanisms/things, [spawn_hazard/7]).

% `targets` is a list of appearances, or `any`.
:- layout(bow, [reloading, targets, direction, delay, arrow_look, arrow_colours]).

automaticArcher(init, Id, Targets, Direction, Delay, Options) :-
    configure(automaticArcher, string_bow(Id, Targets, Direction, Delay, Options)).

string_bow(Id, Targets, Direction, Delay, Options) :-
    entity(Id, Archer),
    is_list(Targets),
    side(Direction, _, _),
    at_least(0, Delay),
    is_list(Options),
    (   memberchk(continuous, Options)
    ->  Aim = any
    ;   Aim = Targets
    ),
    (   memberchk(randomFirstShot, Options)
    ->  draw(maze, Delay, HeadStart),
        Reloading is Delay - HeadStart - 1
    ;   Reloading = 0
    ),
    arrow_looks(Options, Archer, Look, Colours),
    fields(Bow, bow{reloading: Reloading, targets: Aim, direction: Direction, delay: Delay,
                    arrow_look: Look, arrow_colours: Colours}),
    remember(Id, Bow).

arrow_looks(Options, Archer, Look, Colours) :-
    (   memberchk(bullet_appearance(Look), Options)
    ->  Colours = attribs(normal, default, default)
    ;   memberchk(bullet_appearance(Look, Style, Foreground, Background), Options)
    ->  Colours = attribs(Style, Foreground, Background)
    ;   look(Archer, Look),
        Colours = attribs(normal, default, default)
    ).

automaticArcher(Id) :-
    recall(Id, bow, Bow, Archer),
    fields(Bow, bow{reloading: Reloading, targets: Targets, direction: Direction}),
    (   Reloading > 0
    ->  Left is Reloading - 1,
        update(Bow, bow{reloading: Left})
    ;   (   Targets == any
        ;   in_sight(Archer, Direction, Targets)
        )
    ->  shoot(Archer, Bow)
    ;   true
    ).

shoot(Archer, Bow) :-
    fields(Bow, bow{direction: Direction, delay: Delay, arrow_look: Look, arrow_colours: Colours}),
    location(Archer, X, Y),
    spawn_hazard(Look, Colours, [], X, Y, automaticArcherBullet, Arrow),
    remember(Arrow, flight(unrestricted_move(Direction))),
    update(Bow, bow{reloading: Delay}).

automaticArcherBullet(init, Id, Direction) :-
    configure(automaticArcher,
              ( side(Direction, _, _), remember(Id, flight(unrestricted_move(Direction))) )).

automaticArcherBullet(Id) :-
    recall(Id, flight, flight(Step), Arrow),
    (   embedded(Arrow)
    ->  destroy(Arrow)
    ;   enqueue(Arrow, Step)
    ).
