:- module(sounds,
          [ start_sounds/0,
            say/2,
            hear/3,
            forget_sounds/1
          ]).

/** <module> What entities say and hear
*/

:- use_module(library(apply), [exclude/3]).
:- use_module(library(lists), [member/2]).
:- use_module(entities, [entity/2, fresh_id/1, location/3, on_board/1]).
:- use_module(lasting, [with_last/3]).
:- use_module(properties, [spoken_name/2]).
:- use_module(records).
:- use_module(tape, [record/1, unicode_text/2]).

% Each is sound(SpeakerId, X, Y, msg(Name, Type, Text)).
:- layout(sounds, [oldest_first]).

earshot(3).

%!  start_sounds is det.

start_sounds :-
    start(sounds{oldest_first: []}).

%!  say(+Speaker, +Text:atomic) is semidet.
%
%   Fails unless the speaker exists. One that is carried is not heard.

say(Speaker, Text) :-
    fields(Speaker, entity{id: Id, type: Type}),
    location(Speaker, X, Y),
    spoken_name(Speaker, Name),
    fresh_id(_),                        % as in the original, whose ids mazes can see
    duplicate_term(sound(Id, X, Y, msg(Name, Type, Text)), Sound),
    state(sounds{oldest_first: Before}),
    with_last(Before, Sound, Sounds),
    update(sounds{oldest_first: Sounds}),
    unicode_text(Text, Whole),
    (   sub_string(Whole, 0, 500, _, Start)
    ->  record(say(Id, Start))
    ;   record(say(Id, Whole))
    ).

%!  hear(+Listener, ?Mode, ?Heard) is nondet.

hear(Listener, normal, Message) :-
    audible(Listener, Message).
hear(Listener, list, Messages) :-
    findall(Message, audible(Listener, Message), Messages).

audible(Listener, Message) :-
    state(sounds{oldest_first: Sounds}),
    location(Listener, ListenerX, ListenerY),
    earshot(Range),
    member(sound(SpeakerId, X, Y, Message), Sounds),
    abs(X - ListenerX) + abs(Y - ListenerY) =< Range,
    entity(SpeakerId, Speaker),
    on_board(Speaker).

%!  forget_sounds(+Whose) is det.
%
%   Whose is `player` or `others`.

forget_sounds(Whose) :-
    state(sounds{oldest_first: Before}),
    (   Before == []
    ->  true
    ;   exclude(made_by(Whose), Before, Kept),
        duplicate_term(Kept, Sounds),
        update(sounds{oldest_first: Sounds})
    ).

made_by(player, sound(0, _, _, _)).
made_by(others, sound(Id, _, _, _)) :-
    Id \== 0.
