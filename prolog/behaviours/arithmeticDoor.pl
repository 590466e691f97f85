:- module(arithmeticDoor, [arithmeticDoor/6, arithmeticDoorKey/5]).

/** <module> A door that shows a sum, and opens for the key that shows its answer

Only the door that was set up last works.
*/

:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [append/3, member/2, numlist/3]).
:- use_module('../game/chance', [draw/3, pick/3, shuffle/3]).
:- use_module('../game/entities', [entities_at/3, entity/2, location/3]).
:- use_module('../game/lifecycle', [destroy/1]).
:- use_module('../game/properties', [look/2, set_look/2]).
:- use_module('../maze/creation', [create_entity/8]).
:- use_module(mechanisms/behaviour_setup, [at_least/2, configure/2, option_value/3]).
:- use_module(mechanisms/memory, [recall_for_game/2, remember_for_game/1]).
:- use_module(mechanisms/remarks, [remark/1]).

arithmeticDoor(init, Door, Left, Right, Answer, Options) :-
    configure(arithmeticDoor, pose_sum(Door, Left, Right, Answer, Options)).
arithmeticDoor(createRandomKeys, Door, Count, location(X, Y), Keys, Options) :-
    configure(arithmeticDoor,
              ( var(Keys),
                at_least(0, Count),
                recall_for_game(sum, sum(Door, Answer)),
                length(Keys, Count),
                maplist(decoy(Answer, X, Y, Options), Keys)
              )).

pose_sum(Door, Left, Right, Answer, Options) :-
    option_value(operators(Operators), Options, [+, -, *, /]),
    pick(maze, Operators, Operator),
    draw(maze, 10, A),
    numlist(0, 9, Digits),
    shuffle(maze, Digits, Candidates),
    member(B, Candidates),
    result(Operator, A, B, Result),
    between(0, 9, Result),
    !,
    forall(member(Id-Look, [Door-Operator, Left-A, Right-B]),
           ( entity(Id, Entity), set_look(Entity, Look) )),
    Answer = Result,
    remember_for_game(sum(Door, Answer)).

result(+, A, B, Result) :- Result is A + B.
result(-, A, B, Result) :- Result is A - B.
result(*, A, B, Result) :- Result is A * B.
result(/, A, B, Result) :- B > 0, divmod(A, B, Result, 0).

decoy(Answer, X, Y, Options, Id) :-
    option_value(add_properties(Extra), Options, []),
    append([ name(llave_aritmetica), solid(false), static(false), use_rule(arithmeticDoorKey),
             description('A key with a number on it')
           ], Extra, Properties),
    repeat,
    draw(maze, 10, Value),
    Value =\= Answer,
    create_entity(Id, Value, object, X, Y, inactive, norule, Properties),
    entity(Id, Key),
    location(Key, KeyX, KeyY),
    (   memberchk(distributed, Options),
        entities_at(KeyX, KeyY, [_, _|_])
    ->  destroy(Key),
        fail
    ;   !
    ).

arithmeticDoorKey(KeyId, UserId, X, Y, _How) :-
    (   UserId == 0,
        recall_for_game(sum, sum(DoorId, Answer)),
        entity(DoorId, Door),
        location(Door, X, Y)
    ->  entity(KeyId, Key),
        (   look(Key, Answer)
        ->  destroy(Door),
            remark('That is the answer. The door opens.')
        ;   remark('That is not the answer.')
        )
    ;   remark('Use the key on the sign of the sum.')
    ).
