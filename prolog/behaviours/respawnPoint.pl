:- module(respawnPoint, [respawnPoint/1, respawnPoint/6]).

/** <module> Now and then makes an entity at one of several points
*/

:- use_module(library(apply), [include/3]).
:- use_module('../game/chance', [draw_between/4, pick/3]).
:- use_module('../game/entities', [entity/2, location/3, on_board/1]).
:- use_module('../game/records').
:- use_module('../maze/creation', [create_entity/8]).
:- use_module(mechanisms/behaviour_setup).
:- use_module(mechanisms/callbacks, [call_back_each/1]).
:- use_module(mechanisms/memory, [recall/3, remember/2]).
:- use_module(mechanisms/things, [spawn_overseer/3]).

% `on_birth` is [Id|Goals], and `chance` is in thousandths.
:- layout(nest, [offspring, most, chance, points, template, on_birth]).

respawnPoint(init, Points, Most, Template, OnBirth, Options) :-
    (   is_list(Points),
        at_least(1, Most),
        is_list(Template),
        OnBirth = [Unborn|Goals],
        var(Unborn),
        is_list(Goals),
        option_value(probRespawn(Chance), Options, 350)
    ->  only_options(respawnPoint, Options, [probRespawn(_)]),
        only_options(respawnPoint, Template,
                     [ app(_), type(_), active(_), crule(_), name(_), solid(_), static(_),
                       use_rule(_), description(_), appearance(_)
                     ]),
        spawn_overseer([], respawnPoint, Id),
        skip_id,
        skip_id,
        fields(Nest, nest{offspring: [], most: Most, chance: Chance, points: Points,
                          template: Template, on_birth: OnBirth}),
        remember(Id, Nest)
    ;   refuse_setup(respawnPoint)
    ).

respawnPoint(Id) :-
    recall(Id, nest, Nest),
    fields(Nest, nest{offspring: Known, most: Most, chance: Chance, points: Points,
                      template: Template, on_birth: OnBirth}),
    include(still_on_board, Known, Living),
    duplicate_term(Living, Offspring),
    update(Nest, nest{offspring: Offspring}),
    length(Offspring, Count),
    Count < Most,
    draw_between(maze, 1, 1000, Roll),
    Roll < Chance,
    pick(maze, Points, PointId),
    entity(PointId, Point),
    location(Point, X, Y),
    give_birth(Template, X, Y, Child),
    update(Nest, nest{offspring: [Child|Offspring]}),
    copy_term(OnBirth, [Child|Goals]),
    call_back_each(Goals).

still_on_board(Id) :-
    entity(Id, Entity),
    on_board(Entity).

give_birth(Template, X, Y, Id) :-
    option_value(app(Look), Template, ' '),
    option_value(type(Type), Template, mortal),
    option_value(active(State), Template, active),
    option_value(crule(Rule), Template, norule),
    option_value(name(Name), Template, noname),
    option_value(solid(Solid), Template, false),
    option_value(static(Static), Template, false),
    option_value(use_rule(Use), Template, norule),
    option_value(description(Text), Template, unknown),
    option_value(appearance(Colours), Template, attribs(normal, default, default)),
    create_entity(Id, Look, Type, X, Y, State, Rule,
                  [ name(Name), solid(Solid), static(Static), use_rule(Use), description(Text),
                    appearance(Colours)
                  ]).
