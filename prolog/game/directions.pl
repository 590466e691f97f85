:- module(directions,
          [ side/3,
            step_offset/3,
            sight_offset/3,
            opposite/2
          ]).

/** <module> Directions, as offsets in X (rightwards) and Y (downwards)

Sensors enumerate directions in the order of these clauses, and programs depend on it.
*/

%!  side(?Direction, ?DX, ?DY) is nondet.

side(left,  -1,  0).
side(right,  1,  0).
side(up,     0, -1).
side(down,   0,  1).

%!  step_offset(?Direction, ?DX, ?DY) is nondet.

step_offset(left,  -1,  0).
step_offset(right,  1,  0).
step_offset(up,     0, -1).
step_offset(down,   0,  1).
step_offset(none,   0,  0).

%!  sight_offset(?Direction, ?DX, ?DY) is nondet.

sight_offset(here,        0,  0).
sight_offset(up,          0, -1).
sight_offset(left,       -1,  0).
sight_offset(right,       1,  0).
sight_offset(down,        0,  1).
sight_offset(down-left,  -1,  1).
sight_offset(down-right,  1,  1).
sight_offset(up-left,    -1, -1).
sight_offset(up-right,    1, -1).
sight_offset(left-down,  -1,  1).
sight_offset(left-up,    -1, -1).
sight_offset(right-down,  1,  1).
sight_offset(right-up,    1, -1).

%!  opposite(?Direction, ?Opposite) is nondet.

opposite(left, right).
opposite(right, left).
opposite(up, down).
opposite(down, up).
