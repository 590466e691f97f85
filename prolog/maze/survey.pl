:- module(survey,
          [ survey/1
          ]).

/** <module> What `plman maze check` needs to know about a game's start, and a replay does not show
*/

:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(ordsets), [ord_add_element/3, ord_memberchk/2]).
:- use_module('../behaviours/mechanisms/memory', [recall/3]).
:- use_module('../game/actions', [described/1]).
:- use_module('../game/entities', [entity/2, exists/1, next_id/1]).
:- use_module('../game/properties', [property/2]).
:- use_module('../game/records').
:- use_module('../game/tape', [brief_text/2]).
:- use_module('../program/compiler', [closure/4, defined_closure/2]).
:- use_module('../program/guarded_database', []).
:- use_module('../program/namespace', [original_name/2, own/2]).

%!  survey(-Survey:dict) is det.
%
%   Describes the game that has just been set up.

survey(_{portals: Portals, nameless: Nameless, undefined_use_rules: Undefined, powers: Powers}) :-
    findall([[X0, Y0], [X, Y]], portal(X0-Y0, X-Y), Portals),
    findall(Id, ( object(Id, Object), \+ described(Object) ), Nameless),
    findall([Id, Rule], undefined_use_rule(Id, Rule), Undefined),
    names_in_play(Names),
    findall(Power, ( power(Power, Causes), mentions_any(Names, Causes) ), Powers).

% With the destroyed ones and the mere sets of properties, which hold the state of behaviours.
any_entity(Id, Entity) :-
    next_id(Next),
    between(0, Next, Id),
    entity(Id, Entity).

object(Id, Object) :-
    any_entity(Id, Object),
    exists(Object),
    fields(Object, entity{type: object}).

portal(From, To) :-
    any_entity(Id, _),
    recall(Id, teleporter, Teleporter),
    fields(Teleporter, teleporter{from: Pad, to: Exit, users: Users, options: Options}),
    memberchk(@, Users),
    (   From-To = Pad-Exit
    ;   memberchk(viceversa, Options),
        From-To = Exit-Pad
    ).

undefined_use_rule(Id, Text) :-
    object(Id, Object),
    property(Object, use_rule(Rule)),
    closure(maze, Rule, 5, Closure),
    \+ defined_closure(Closure, 5),
    brief_text(Rule, Text).

% What a maze may do after its set-up, by the names that it would need.
power(opens_ways, [basicTeletransport, bazooka, changeEntityLocation, destroyEverythingAt,
                   explosion, mine, missile, moveEntity, quantumJump, setDCellContent, updateDMap]).
power(adds_dots, [dotEaten, remaining_dots, setDCellContent, updateDMap]).

mentions_any(Names, Wanted) :-
    member(Name, Wanted),
    ord_memberchk(Name, Names),
    !.

% The names in the entities' rules and state, and in the maze's clauses that those lead to.
names_in_play(Names) :-
    findall(Term, held_by_entity(Term), Terms),
    add_names(Terms, [], Names).

held_by_entity(Term) :-
    any_entity(Id, Entity),
    fields(Entity, entity{rule: Rule, memories: Memories, properties: Properties}),
    (   \+ recall(Id, teleporter, _),
        Term = Rule
    ;   Term = Memories
    ;   member(Term, Properties),
        \+ memberchk(Term, [name(_), description(_)])
    ).

add_names(Term, Known, Names), compound(Term) =>
    compound_name_arguments(Term, Name, Arguments),
    foldl(add_names, [Name|Arguments], Known, Names).
add_names(Stored, Known, Names), original_name(Stored, Name) =>
    add_names(Name, Known, Names).
add_names(Name, Known, Names), atom(Name), \+ ord_memberchk(Name, Known) =>
    ord_add_element(Known, Name, More),
    findall(Head-Body,
            ( own(maze, Head), functor(Head, Name, _),
              guarded_database:own_clause(maze, Head, Body)
            ),
            Clauses),
    add_names(Clauses, More, Names).
add_names(_, Known, Names) =>
    Names = Known.
