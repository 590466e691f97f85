:- module(basicTeletransport, [basicTeletransport/1, basicTeletransport/6]).

/** <module> A teleporter, which works again once both of its ends are clear
*/

:- use_module(library(lists), [member/2]).
:- use_module('../game/entities', [occupants/3]).
:- use_module('../game/lifecycle', [place/3]).
:- use_module('../game/records').
:- use_module(mechanisms/behaviour_setup, [configure/2]).
:- use_module(mechanisms/looking, [among/2]).
:- use_module(mechanisms/memory, [recall/3, remember/2]).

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
    (   Armed == true
    ->  (   user_on(From, Users, User)
        ->  X-Y = To
        ;   memberchk(viceversa, Options),
            user_on(To, Users, User),
            X-Y = From
        ),
        place(User, X, Y),
        update(Teleporter, teleporter{armed: false})
    ;   \+ user_on(From, Users, _),
        \+ user_on(To, Users, _),
        update(Teleporter, teleporter{armed: true})
    ).

user_on(X-Y, Users, User) :-
    occupants(X, Y, Occupants),
    member(User, Occupants),
    among(Users, User),
    !.
