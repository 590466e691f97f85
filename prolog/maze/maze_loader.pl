:- module(maze_loader,
          [ load_maze/2,
            set_up_maze/0
          ]).

/** <module> From a maze's program to the start of a game
*/

:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../game/grid', [declare_size/2]).
:- use_module('../game/lifecycle', [place/3, player/1]).
:- use_module('../game/score', [expect_dots/1]).
:- use_module('../program/compiler', [run/2]).
:- use_module('../program/findings', [report/5, reported_error/0]).
:- use_module('../program/namespace', [own/2]).
:- use_module('../program/program_loader', [load_program/4, restart_program/1]).
:- use_module(behaviours, [require_behaviour/1]).
:- use_module(maze_api, [updateDMap/1]).
:- use_module(old_facts, []).

:- multifile compiler:vocabulary/3, faults:engine_predicate/1.

term_expansion(list_maze_api, Facts) :-
    module_property(maze_api, exports(Indicators)),
    findall(in_maze_api(Head),
            ( member(Name/Arity, Indicators), functor(Head, Name, Arity) ),
            Facts).

list_maze_api.

compiler:vocabulary(maze, Goal, maze_api:Goal) :-
    in_maze_api(Goal).

faults:engine_predicate(Head) :-
    in_maze_api(Head).

%!  load_maze(+Text, +Style) is det.
%
%   What is wrong is left in findings.pl.

load_maze(Text, Style) :-
    load_program(maze, Text, [], Style),
    (   reported_error
    ->  true
    ;   \+ own(maze, map(_)),
        (   own(maze, do(_))
        ;   sub_atom(Text, _, _, _, 'pl-man-game/main')
        )
    ->  report(error, maze, is_a_controller, @(none), _{})
    ;   member(Name/Arity, [map/1, num_dots/1, pacman_start/2, initMap/0]),
        functor(Head, Name, Arity),
        \+ own(maze, Head)
    ->  term_to_atom(Name/Arity, Missing),
        report(error, maze, maze_lacks, @(none), _{predicate: Missing})
    ;   true
    ).

%!  before_game is nondet.
%
%   A hook whose clauses all run before a maze is set up.

:- multifile before_game/0.

%!  set_up_maze is det.

set_up_maze :-
    forall(before_game, true),
    restart_program(maze),
    maze_rows(Rows),
    updateDMap(Rows),
    maze_size(Rows, Width, Height),
    declare_size(Width, Height),
    demand(num_dots(Dots), integer(Dots)),
    expect_dots(Dots),
    demand(pacman_start(X, Y), ( integer(X), integer(Y) )),
    player(Player),
    place(Player, X, Y),
    forall(optional(load_behaviour(Name)), require_behaviour(Name)),
    demand(initMap, true).

maze_rows(Rows) :-
    (   optional(map_format_version(Version))
    ->  true
    ;   Version = 1.0
    ),
    demand(map(Written), is_list(Written)),
    (   Version \== 1.0,
        Version \== 1.1
    ->  throw(stop(wrong(unknown_format, _{version: Version})))
    ;   maplist(row_cells(Version), Written, Rows)
    ->  true
    ;   throw(stop(wrong(bad_rows, _{version: Version})))
    ).

row_cells(1.0, Row, Row) :-
    is_list(Row).
row_cells(1.1, Row, Cells) :-
    (   Row == []
    ->  Cells = []
    ;   ( atom(Row) ; string(Row) )
    ->  atom_chars(Row, Cells)
    ).

maze_size(Rows, Width, Height) :-
    (   optional(map_size(Width, Height))
    ->  true
    ;   length(Rows, Height),
        (   Rows = [First|_]
        ->  length(First, Width)
        ;   Width = 0
        )
    ).

optional(Goal) :-
    own(maze, Goal),
    run(maze, Goal).

demand(Goal, Check) :-
    functor(Goal, Name, Arity),
    (   run(maze, Goal)
    ->  (   call(Check)
        ->  true
        ;   throw(stop(wrong(bad_maze_value, _{found: Goal})))
        )
    ;   throw(stop(wrong(maze_goal_failed, _{predicate: Name/Arity})))
    ).
