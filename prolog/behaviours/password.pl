:- module(password, [passwordDigit/1, passwordDigit/3, passwordChecker/1, passwordChecker/3]).

/** <module> Dials that pressure plates turn, and a checker of their combination
*/

:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module('../game/entities', [occupants/3]).
:- use_module('../game/lifecycle', [destroy/1]).
:- use_module('../game/properties', [set_look/2]).
:- use_module('../game/records').
:- use_module(mechanisms/behaviour_setup, [configure/2, skip_id/0]).
:- use_module(mechanisms/callbacks, [call_back/1]).
:- use_module(mechanisms/memory, [recall/3, recall/4, remember/2]).
:- use_module(mechanisms/remarks, [remark/1]).

% `showing` counts from 1, and is 0 while the dial is unset.
:- layout(dial, [showing, digits, x, y]).

passwordDigit(init, Id, Options) :-
    configure(password,
              ( \+ recall(Id, dial, _),
                is_list(Options),
                memberchk(digits(Digits), Options),
                memberchk(switchPos(X, Y), Options),
                is_list(Digits),
                forall(member(Digit, Digits), ( atomic(Digit), atom_length(Digit, 1) )),
                integer(X),
                integer(Y),
                fields(Dial, dial{showing: 0, digits: Digits, x: X, y: Y}),
                remember(Id, Dial),
                skip_id
              )).

passwordDigit(Id) :-
    recall(Id, dial, Dial, Entity),
    fields(Dial, dial{showing: Showing, digits: Digits, x: X, y: Y}),
    occupants(X, Y, [_|_]),
    length(Digits, Count),
    Count > 0,
    Next is Showing mod Count + 1,
    nth1(Next, Digits, Digit),
    set_look(Entity, Digit),
    update(Dial, dial{showing: Next}).

passwordChecker(init, Id, Options) :-
    configure(password,
              ( \+ recall(Id, combination, _),
                is_list(Options),
                memberchk(passwordDigits(Dials), Options),
                memberchk(password(Hash), Options),
                memberchk(action(Goal), Options),
                is_list(Dials),
                forall(member(Dial, Dials), recall(Dial, dial, _)),
                remember(Id, combination(Dials, Hash, Goal)),
                skip_id
              )).

passwordChecker(Id) :-
    recall(Id, combination, combination(Dials, Hash, Goal), Checker),
    maplist(shown_digit, Dials, Digits),
    atomic_list_concat(Digits, Password),
    term_hash(Password, 1, 2147483647, Hash),
    remark('The combination is right.'),
    call_back(Goal),
    destroy(Checker).

shown_digit(Id, Digit) :-
    recall(Id, dial, Dial),
    fields(Dial, dial{showing: Showing, digits: Digits}),
    nth1(Showing, Digits, Digit).
