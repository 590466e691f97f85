:- module(maze_api,
          [ % Entities
            createGameEntity/7, createGameEntity/8, destroyGameEntity/1,
            entityLocation/4, entityType/2, entityName/2, aliveEntity/1, solidEntity/1,
            staticObject/1, isObjectGot/1, objectName/2, changeObjectName/3,
            changeEntityAppearance/3, changeEntityAppearance/5, invertEntityColors/1,
            changeEntityLocation/5, moveEntity/4, activateEntity/1, deactivateEntity/1,
            makeObjectSolid/1, makeObjectNotSolid/1, makeObjectStatic/1, makeObjectNotStatic/1,
            getAllEntitiesFrom/4, checkSamePlaceAsOtherObjectAndDestroy/1,
            dropObjectIfEntityHas/1, destroyEverythingAt/4,
            % Acting and sensing
            doAction/2, doEntityAction/3, getObjectFrom/3, useObjectTo/4,
            see/3, see/4, whatYouSee/5, seeEntities/5, hear/2, hear/3,
            havingObject/0, havingObject/1, havingObject/2,
            % Grid and score
            addSolidObject/1, getDMap/1, updateDMap/1, getCellContent/4, updateCellContent/5,
            setDCellContent/3, collision/2, collision/3, isInsideMap/2,
            dotEaten/0, eatDot/4, playerStats/1,
            % Properties and utilities
            dynamicProperties/1, msgWindowWrite/1, msgWindowWriteln/1,
            randomBetween/3, randomPermutation/2, randomFromList/2,
            appendRepeatNTimes/4, stringListConcat/2, getParamFromList/4, loadNewBehaviour/1
          ]).

/** <module> The predicates that mazes call, under the original PLMan's names

docs/mazes.md describes each. Mazes know an entity by its id and the grid as a list of rows; this
module only translates to the game's own terms.
*/

:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [append/3, member/2, nth0/3]).
:- use_module('../game/action_queue', [enqueue/2]).
:- use_module('../game/actions', [get_object/3, perform/2, use_object/4]).
:- use_module('../game/chance', [draw_between/4, pick/3, shuffle/3]).
:- use_module('../game/entities').
:- use_module('../game/grid').
:- use_module('../game/lasting', [with_nth0/4]).
:- use_module('../game/lifecycle').
:- use_module('../game/properties').
:- use_module('../game/records').
:- use_module('../game/score', [counter/2, credit_dot/0, finish/1, running/0, set_counter/2]).
:- use_module('../game/sight', [first_entities/4, holding/2, visible_looks/3]).
:- use_module('../game/sounds', [say/2]).
:- use_module('../program/guarded_arithmetic', [evaluate/3]).
:- use_module('../program/pane', [show/2, show_term/2]).
:- use_module(behaviours, [require_behaviour/1]).
:- use_module(creation, [create_entity/8]).

                 /*******************************
                 *           ENTITIES           *
                 *******************************/

createGameEntity(Look, Type, X, Y, State, Rule, Data) :-
    create_entity(_, Look, Type, X, Y, State, Rule, Data).

createGameEntity(Id, Look, Type, X, Y, State, Rule, Data) :-
    create_entity(Id, Look, Type, X, Y, State, Rule, Data).

destroyGameEntity(Id) :-
    (   matching(Id, Entity)
    ->  destroy(Entity)
    ;   true
    ).

% An unbound id enumerates the entities in order.
matching(Id, Entity) :-
    (   var(Id)
    ->  board_entities(Board),
        carried_objects(Carried),
        (   member(Entity, Board)
        ;   member(Entity, Carried)
        ),
        entity_id(Entity, Id)
    ;   entity(Id, Entity),
        exists(Entity)
    ).

one(Id, Entity) :-
    matching(Id, Entity),
    !.

% An enumeration sees the entities as they were when it began, as a query of dynamic facts would.
entityLocation(Id, X, Y, Look) :-
    (   nonvar(Id)
    ->  entity(Id, Entity),
        located(Entity, Id, X, Y, Look)
    ;   findall(at(Id, X, Y, Look),
                ( candidate(X, Y, Entity), located(Entity, Id, X, Y, Look) ),
                Found),
        member(at(Id, X, Y, Look), Found)
    ).

candidate(X, Y, Entity) :-
    (   integer(X),
        integer(Y)
    ->  entities_at(X, Y, Entities),
        member(Entity, Entities)
    ;   matching(_, Entity)
    ).

located(Entity, Id, X, Y, Look) :-
    fields(Entity, entity{id: Id, look: Look}),
    location(Entity, X, Y).

entityType(Id, Type) :-
    matching(Id, Entity),
    fields(Entity, entity{place: board, type: Type}).

entityName(Id, Name) :-
    (   entity(Id, Entity)
    ->  spoken_name(Entity, Name)
    ;   Name = noname
    ).

aliveEntity(Id)       :- entityType(Id, _).
solidEntity(Id)       :- known(Id, Entity), solid(Entity).
staticObject(Id)      :- matching(Id, Entity), static_object(Entity).
isObjectGot(Id)       :- matching(Id, Entity), carried(Entity).
objectName(Id, Name)  :- known(Id, Entity), property(Entity, name(Name)).

% As matching/2, but a given id may be that of a destroyed entity or of a set of properties.
known(Id, Entity) :-
    (   var(Id)
    ->  matching(Id, Entity)
    ;   entity(Id, Entity)
    ).

changeObjectName(Id, New, Old) :-
    objectName(Id, Old),
    !,
    dynamicProperties(set(Id, name(New))).

changeEntityAppearance(Id, New, Old) :-
    matching(Id, Entity),
    look(Entity, Old),
    set_look(Entity, New),
    !.

changeEntityAppearance(Id, Look, Style, Foreground, Background) :-
    one(Id, Entity),
    look(Entity, OldLook),
    property(Entity, appearance(attribs(OldStyle, OldForeground, OldBackground))),
    maplist(default_to, [Look, Style, Foreground, Background],
            [OldLook, OldStyle, OldForeground, OldBackground]),
    set_property(Entity, appearance(attribs(Style, Foreground, Background))),
    set_look(Entity, Look).

default_to(Value, Default) :-
    (   var(Value)
    ->  Value = Default
    ;   true
    ).

invertEntityColors(Id) :-
    entity(Id, Entity),
    invert_colours(Entity).

changeEntityLocation(Id, X, Y, OldX, OldY) :-
    matching(Id, Entity),
    fields(Entity, entity{place: board, x: OldX, y: OldY}),
    !,
    maplist(must_be(integer), [X, Y]),
    relocate(Entity, X, Y).

moveEntity(Id, Rows, X, Y) :-
    changeEntityLocation(Id, X, Y, _, _),
    eatDot(Id, Rows, X, Y).

activateEntity(Id)      :- one(Id, Entity), set_active(Entity, true).
deactivateEntity(Id)    :- one(Id, Entity), set_active(Entity, false).

makeObjectSolid(Id)     :- dynamicProperties(set(Id, solid(true))).
makeObjectNotSolid(Id)  :- dynamicProperties(set(Id, solid(false))).
makeObjectStatic(Id)    :- dynamicProperties(set(Id, static(true))).
makeObjectNotStatic(Id) :- dynamicProperties(set(Id, static(false))).

getAllEntitiesFrom(Ids, X, Y, Except) :-
    findall(Id, ( entityLocation(Id, X, Y, _), \+ memberchk(Id, Except) ), Ids).

checkSamePlaceAsOtherObjectAndDestroy(Id) :-
    one(Id, Entity),
    location(Entity, X, Y),
    entities_at(X, Y, [_, _|_]),
    destroy(Entity).

dropObjectIfEntityHas(Id) :-
    (   matching(Id, Entity)
    ->  drop_held(Entity)
    ;   true
    ).

destroyEverythingAt(X, Y, KeptLooks, KeptIds) :-
    clear_cell(X, Y, kept(KeptLooks, KeptIds)).

kept(Looks, _, content(Content)) :-
    memberchk(Content, Looks).
kept(Looks, Ids, entity(Entity)) :-
    fields(Entity, entity{id: Id, look: Look}),
    (   memberchk(Look, Looks)
    ;   memberchk(Id, Ids)
    ).

                 /*******************************
                 *      ACTING AND SENSING      *
                 *******************************/

doAction(Id, Given) :-
    duplicate_term(Given, Action),
    (   Action = say(Text)
    ->  must_be(atomic, Text),
        entity(Id, Entity),
        say(Entity, Text)
    ;   entity(Id, Entity)
    ->  enqueue(Entity, Action)
    ;   true
    ).

doEntityAction(Id, _Rows, Action) :-
    (   matching(Id, Entity)
    ->  perform(Entity, Action)
    ;   true
    ).

getObjectFrom(Id, X, Y)          :- one(Id, Entity), get_object(Entity, X, Y).
useObjectTo(Id, Direction, X, Y) :- one(Id, Entity), use_object(Entity, Direction, X, Y).

see(Mode, Direction, What)     :- see(0, Mode, Direction, What).
see(Id, Mode, Direction, What) :- matching(Id, Entity), sight:see(Entity, Mode, Direction, What).

whatYouSee(Id, Rows, X, Y, What) :-
    (   one(Id, Observer)
    ->  true
    ;   Observer = nobody
    ),
    occupants(X, Y, Occupants),
    visible_looks(Occupants, Observer, Looks),
    (   Looks == []
    ->  getCellContent(X, Y, Rows, What)
    ;   member(What, Looks)
    ).

seeEntities(first, X, Y, Direction, Ids) :-
    first_entities(X, Y, Direction, Entities),
    maplist(entity_id, Entities, Ids).

hear(Mode, Heard)      :- hear(0, Mode, Heard).
hear(Id, Mode, Heard)  :- matching(Id, Entity), sounds:hear(Entity, Mode, Heard).

havingObject           :- havingObject(0, _).
havingObject(What)     :- havingObject(0, What).
havingObject(Id, What) :- matching(Id, Entity), holding(Entity, What).

                 /*******************************
                 *        GRID AND SCORE        *
                 *******************************/

addSolidObject(Given) :-
    (   is_list(Given)
    ->  maplist(add_wall, Given)
    ;   add_wall(Given)
    ).

getDMap(Rows) :-
    rows(Rows).

updateDMap(Rows) :-
    must_be(list(list), Rows),
    Most = 200,
    (   nth0(Y, Rows, Row),
        length(Row, Width),
        (   Width > Most
        ;   Y >= Most, Width > 0
        )
    ->  throw(stop(wrong(maze_too_large, _{limit: Most})))
    ;   replace_rows(Rows)
    ).

getCellContent(X, Y, Rows, Content) :-
    index(Y, Rows, Row),
    index(X, Row, Content).

index(Index, List, Item) :-
    \+ ( integer(Index), Index < 0 ),
    nth0(Index, List, Item).

updateCellContent(X, Y, Content, Rows, Edited) :-
    maplist(must_be(integer), [X, Y]),
    index(Y, Rows, Row),
    with_nth0(X, Row, Content, EditedRow),
    with_nth0(Y, Rows, EditedRow, Edited).

setDCellContent(X, Y, Content) :-
    maplist(must_be(integer), [X, Y]),
    set_content(X, Y, Content).

collision(X, Y) :-
    (   integer(X),
        integer(Y)
    ->  wall_at(X, Y)
    ;   rows(Rows),
        collision(X, Y, Rows)
    ).

collision(X, Y, Rows) :-
    getCellContent(X, Y, Rows, Content),
    once(wall(Content)).

isInsideMap(X, Y) :-
    within_declared_size(X, Y).

dotEaten :-
    credit_dot.

eatDot(Id, Rows, X, Y) :-
    (   Id == 0,
        getCellContent(X, Y, Rows, '.')
    ->  rows(Current),
        (   Rows == Current
        ->  true
        ;   updateDMap(Rows)
        ),
        eat_dot(X, Y)
    ;   true
    ).

playerStats(get(Stat))        :- Stat =.. [Name, Value], stat(Name, Value).
playerStats(get(Name, Value)) :- stat(Name, Value).
playerStats(set(Stat))        :- Stat =.. [Name, Value], set_stat(Name, Value).
playerStats(set(Name, Value)) :- set_stat(Name, Value).
playerStats(add(Name, More))  :-
    must_be(integer, More),
    stat(Name, Before),
    Value is Before + More,
    set_stat(Name, Value).

stat(game_status, Status) :-
    (   running
    ->  Status = running
    ;   Status = finished
    ).
stat(Name, Value) :-
    stat_counter(Name, Counter),
    counter(Counter, Value).

set_stat(game_status, finished) => finish(ended_by_maze).
set_stat(game_status, running)  => update(score{status: running}).
set_stat(Name, Value)           => stat_counter(Name, Counter), set_counter(Counter, Value).

stat_counter(movements,       moves).
stat_counter(max_movements,   max_moves).
stat_counter(remaining_dots,  dots_left).
stat_counter(collisions,      collisions).
stat_counter(bad_attempts,    failed_attempts).
stat_counter(unknown_actions, erroneous_actions).
stat_counter(fails,           rule_failures).

                 /*******************************
                 *   PROPERTIES AND UTILITIES   *
                 *******************************/

dynamicProperties(get(Id, Property)) =>
    once(( known(Id, Entity), property(Entity, Property) )).
dynamicProperties(get(Id, Name, Value)) =>
    Property =.. [Name, Value],
    dynamicProperties(get(Id, Property)).
dynamicProperties(set(Id, Property)) =>
    entity(Id, Entity),
    set_property(Entity, Property).
dynamicProperties(set(Id, Name, Value)) =>
    Property =.. [Name, Value],
    dynamicProperties(set(Id, Property)).
dynamicProperties(setOrAdd(Id, Property)) =>
    dynamicProperties(set(Id, Property)).
dynamicProperties(add(Id, Property)) =>
    functor(Property, Name, 1),
    (   dynamicProperties(get(Id, Name, _))
    ->  true
    ;   dynamicProperties(set(Id, Property))
    ).
dynamicProperties(create(Id, Properties)) =>
    must_be(list, Properties),
    new_property_set(Properties, Set),
    entity_id(Set, Id).
dynamicProperties(destroy(Id)) =>
    (   entity(Id, Entity)
    ->  set_properties(Entity, [])
    ;   true
    ).
dynamicProperties(_) =>
    fail.

msgWindowWrite(Term)   :- show_term(maze, Term).
msgWindowWriteln(Term) :- show_term(maze, Term), show(maze, '\n').

randomBetween(Low, High, Number) :-
    evaluate(maze, Low, LowValue),
    evaluate(maze, High, HighValue),
    draw_between(maze, LowValue, HighValue, Number).

randomPermutation(List, Shuffled) :- shuffle(maze, List, Shuffled).
randomFromList(Item, List)        :- pick(maze, List, Item).

appendRepeatNTimes(Item, Times, List, Longer) :-
    must_be(integer, Times),
    Count is max(0, Times),
    length(Copies, Count),
    maplist(=(Item), Copies),
    append(List, Copies, Longer).

stringListConcat(String, Items) :-
    atomic_list_concat(Items, Atom),
    atom_string(Atom, String).

getParamFromList(Value, Name, Default, Options) :-
    Option =.. [Name, Given],
    (   memberchk(Option, Options)
    ->  Value = Given
    ;   Value = Default
    ).

loadNewBehaviour(Name) :-
    require_behaviour(Name).
