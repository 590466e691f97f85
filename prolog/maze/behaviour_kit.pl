:- module(behaviour_kit, []).

/** <module> All that a behaviour written by staff needs. See docs/behaviours.md.
*/

:- reexport(maze_api).
:- reexport('../behaviours/mechanisms/callbacks', [call_back/1, call_back/2]).
