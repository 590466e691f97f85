:- module(basicDoorKey, [basicDoorKey/4, basicDoorKey/5]).

/** <module> A key opens a door
*/

:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2, reverse/2]).
:- use_module('../game/entities', [entities_at/3, entity_id/2]).
:- use_module('../game/properties', [property/2, set_property/2]).
:- use_module(mechanisms/behaviour_setup, [refuse_setup/1]).
:- use_module(mechanisms/callbacks, [call_back/1]).
:- use_module(mechanisms/memory, [recall/3, remember/2]).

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

basicDoorKey(Key, _User, X, Y, _How) :-
    entities_at(X, Y, Entities),
    (   member(Door, Entities),
        entity_id(Door, Id),
        recall(Id, lock, lock(Keys, OnOpen)),
        \+ \+ memberchk(Key, Keys),
        property(Door, name(_))
    ->  set_property(Door, solid(false)),
        call_back(OnOpen)
    ;   true
    ).
