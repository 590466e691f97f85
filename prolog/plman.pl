/* The game engine. Loading this file loads all of it; session.pl is its interface. */

:- set_prolog_flag(optimise, true).

:- use_module(session, []).
:- use_module(debugger/steering, []).
:- use_module(debugger/tracer, []).
:- use_module(debugger/watcher, []).
:- use_module(trial, []).
:- use_module(maze/shipped_behaviours, []).
:- use_module(maze/staff_behaviours, []).
:- use_module(maze/behaviour_kit, []).
:- use_module(maze/survey, []).
:- use_module(program/trees, []).

% Behaviours written by staff import plman(maze/behaviour_kit).
:- multifile user:file_search_path/2.

user:file_search_path(plman, Directory) :-
    module_property(session, file(File)),
    file_directory_name(File, Directory).
