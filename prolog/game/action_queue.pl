:- module(action_queue,
          [ start_queue/0,
            enqueue/2,
            enqueue_first/2,
            queued/2,
            unqueue/2,
            take_queue/1
          ]).

/** <module> The actions that entities have asked for

An entry is Entity-Action. The action is linked as it is: see records.pl.
*/

:- use_module(library(lists), [member/2, reverse/2]).
:- use_module(lasting, [with_last/3, without/3]).
:- use_module(entities, []).
:- use_module(records).

:- layout(queue, [newest_first]).

%!  start_queue is det.

start_queue :-
    start(queue{newest_first: []}).

%!  enqueue(+Entity, +Action) is det.
%!  enqueue_first(+Entity, +Action) is det.

enqueue(Entity, Action) :-
    state(queue{newest_first: Entries}),
    update(queue{newest_first: [Entity-Action|Entries]}).

enqueue_first(Entity, Action) :-
    state(queue{newest_first: Before}),
    with_last(Before, Entity-Action, Entries),
    update(queue{newest_first: Entries}).

%!  queued(?Id, ?Action) is nondet.
%!  unqueue(?Id, ?Action) is nondet.

queued(Id, Action) :-
    entry(Id, Action, _).

unqueue(Id, Action) :-
    entry(Id, Action, Entry),
    state(queue{newest_first: Before}),
    without(Before, Entry, Entries),
    update(queue{newest_first: Entries}).

entry(Id, Action, Entry) :-
    state(queue{newest_first: Newest}),
    Newest \== [],
    reverse(Newest, Entries),
    member(Entry, Entries),
    Entry = Entity-Queued,
    fields(Entity, entity{id: Id}),
    copy_term(Queued, Action).

%!  take_queue(-Entries) is det.
%
%   Empties the queue. Entries is in the order of play.

take_queue(Entries) :-
    state(queue{newest_first: Newest}),
    (   Newest == []
    ->  Entries = []
    ;   update(queue{newest_first: []}),
        reverse(Newest, Entries)
    ).
