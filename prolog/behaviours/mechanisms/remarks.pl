:- module(remarks, [remark/1]).

/** <module> What behaviours say in the message pane

No sensor can read it.
*/

:- use_module('../../program/pane', [show/2]).

%!  remark(+Line:atom) is det.

remark(Line) :-
    atom_concat(Line, '\n', Text),
    show(maze, Text).
