:- module(basicDoorKey, [basicDoorKey/4, basicDoorKey/5]).

/** <module> A key opens a door
*/

:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2, reverse/2]).
:- use_module('../game/entities', [entities_at/3, entity_id/2]).
:- use_module('../game/properties', [property/2, set_property/2]).
:- use_module(mechanisms/behaviour_setup, [refuse_setup/1]).
:- use_module(mechanisms/callbacks, [callback_succeeds/1]).
:- use_module(mechanisms/memory, [recall/3, remember/2]).
:- use_module(mechanisms/remarks, [remark/1]).

basicDoorKey(init, Door, Goals, Keys) :-
    (   is_list(Goals),
        is_list(Keys),
        reverse(Goals, Backwards),
        foldl(conjoin, Backwards, true, OnOpen),
        remember(Door, lock(Keys, OnOpen))
    ->  true
    ;   refuse_setup(basicDoorKey)
    ).

conjoin(Goal, Later, (Goal, Later)).

% If a door's goals fail, the next door on that cell is opened too.
basicDoorKey(Key, _User, X, Y, _How) :-
    entities_at(X, Y, Entities),
    (   door(Entities, Key, _, _)
    ->  remark('The key turns, and the door opens.'),
        ignore(( door(Entities, Key, Door, OnOpen),
                 set_property(Door, solid(false)),
                 callback_succeeds(OnOpen)
               ))
    ;   door(Entities, _AnyKey, _, _)
    ->  remark('This key does not fit that door.')
    ;   remark('There is no door on that side.')
    ).

door(Entities, Key, Door, OnOpen) :-
    member(Door, Entities),
    entity_id(Door, Id),
    recall(Id, lock, lock(Keys, OnOpen)),
    \+ \+ memberchk(Key, Keys),
    property(Door, name(_)).
