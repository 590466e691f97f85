:- module(soccerGoal, [soccerGoal/1, soccerGoal/6]).

/** <module> A scoreboard, and nets that vanish after enough goals
*/

:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [member/2]).
:- use_module('../game/entities', [entities_at/3, entity/2, entity_id/2, location/3, set_active/2]).
:- use_module('../game/lifecycle', [destroy/1]).
:- use_module('../game/properties', [set_look/2]).
:- use_module('../game/records').
:- use_module(mechanisms/behaviour_setup, [configure/2]).
:- use_module(mechanisms/looking, [among/2]).
:- use_module(mechanisms/memory, [recall/4, remember/2]).
:- use_module(mechanisms/remarks, [remark/1]).

:- layout(match, [goals, needed, balls, nets]).

soccerGoal(init, Id, Needed, Balls, Nets, _Options) :-
    configure(soccerGoal,
              ( integer(Needed),
                Needed =< 9,
                is_list(Balls),
                is_list(Nets),
                fields(Match, match{goals: 0, needed: Needed, balls: Balls, nets: Nets}),
                remember(Id, Match)
              )).

soccerGoal(Id) :-
    recall(Id, match, Match, Scoreboard),
    fields(Match, match{goals: Goals, needed: Needed, balls: Balls, nets: Nets}),
    (   Goals >= Needed
    ->  forall(net(Nets, Net), destroy(Net)),
        set_active(Scoreboard, false)
    ;   findall(Ball, netted(Nets, Balls, Ball), Netted),
        maplist(score(Match, Scoreboard), Netted)
    ).

% A ball in two nets at once counts twice.
netted(Nets, Balls, Id) :-
    net(Nets, Net),
    location(Net, X, Y),
    entities_at(X, Y, Entities),
    member(Ball, Entities),
    among(Balls, Ball),
    entity_id(Ball, Id).

net(Nets, Net) :-
    member(Id, Nets),
    entity(Id, Net).

score(Match, Scoreboard, BallId) :-
    entity(BallId, Ball),
    destroy(Ball),
    remark('Goal!'),
    fields(Match, match{goals: Before}),
    Goals is Before + 1,
    update(Match, match{goals: Goals}),
    format(atom(Look), '~d', [Goals]),
    ignore(set_look(Scoreboard, Look)).
