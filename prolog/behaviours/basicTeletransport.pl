:- module(basicTeletransport, [basicTeletransport/1, basicTeletransport/6]).

/** <module> A teleporter

One that goes one way sends all the users on its pad, in every turn. One that goes both ways sends
the first, and works again once both of its ends are clear.
*/

:- use_module(library(apply), [include/3, maplist/2]).
:- use_module(library(lists), [member/2]).
:- use_module('../game/entities', [entities_at/3, on_board/1]).
:- use_module('../game/lifecycle', [place/3]).
:- use_module('../game/records').
:- use_module(mechanisms/behaviour_setup, [configure/2]).
:- use_module(mechanisms/looking, [among/2]).
:- use_module(mechanisms/memory, [recall/3, remember/2]).
:- use_module(mechanisms/remarks, [remark/1]).

:- layout(teleporter, [armed, from, to, users, options]).

basicTeletransport(init, Id, From, To, Users, Options) :-
    configure(basicTeletransport,
              ( From = from(FromX, FromY),
                To = to(ToX, ToY),
                forall(member(N, [FromX, FromY, ToX, ToY]), integer(N)),
                is_list(Users),
                is_list(Options),
                fields(Teleporter, teleporter{armed: true, from: FromX-FromY, to: ToX-ToY,
                                              users: Users, options: Options}),
                remember(Id, Teleporter)
              )).

basicTeletransport(Id) :-
    recall(Id, teleporter, Teleporter),
    fields(Teleporter, teleporter{armed: Armed, from: From, to: To,
                                  users: Users, options: Options}),
    users_on(From, Users, Outbound),
    (   memberchk(viceversa, Options)
    ->  users_on(To, Users, Inbound),
        shuttle(Armed, Outbound-To, Inbound-From, Next),
        update(Teleporter, teleporter{armed: Next})
    ;   maplist(send(To), Outbound)
    ).

shuttle(true, [First|_]-To, _, Armed), on_board(First) =>
    send(To, First),
    Armed = false.
shuttle(true, _, [First|_]-From, Armed), on_board(First) =>
    send(From, First),
    Armed = false.
shuttle(_, []-_, []-_, Armed) =>
    Armed = true.
shuttle(Before, _, _, Armed) =>
    Armed = Before.

% One that is carried cannot be sent, and yet keeps its end from being clear.
users_on(X-Y, Users, Travellers) :-
    entities_at(X, Y, Entities),
    include(among(Users), Entities, Travellers).

send(X-Y, Traveller) :-
    place(Traveller, X, Y),
    (   fields(Traveller, entity{id: 0})
    ->  remark('You are teleported, and act from where you arrive.')
    ;   true
    ).
