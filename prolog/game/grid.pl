:- module(grid,
          [ start_grid/0,
            set_rows/1,
            rows/1,
            declare_size/2,
            within_declared_size/2,
            inner_cell/2,
            row_exists/1,
            cell/3,
            content/3,
            set_content/3,
            add_wall/1,
            wall/1,
            wall_at/2
          ]).

/** <module> The grid

The grid is a term with an argument for each row, and a row has one for each cell, so any cell is
two arg/3 calls away. A cell holds its content and the entities that stand on it, in entity order.
Rows may differ in length.
*/

:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [nth0/3]).
:- use_module(lasting, [with_nth0/4]).
:- use_module(records).
:- use_module(tape, [json_value/2, record/1, recording/0]).

% `lists` is the grid as a list of rows. It is `none` until some maze code asks for it.
:- layout(grid, [cells, lists, width, height]).
:- layout(cell, [content, occupants]).

%!  wall(?Content) is nondet.

:- dynamic wall/1.

%!  start_grid is det.

start_grid :-
    retractall(wall(_)),
    start(grid{cells: rows(), lists: none, width: 0, height: 0}).

%!  set_rows(+Rows:list(list)) is det.
%
%   Replaces the grid with one on which nobody stands.

set_rows(Rows) :-
    maplist(row_cells, Rows, CellRows),
    compound_name_arguments(Built, rows, CellRows),
    duplicate_term(Built, Cells),
    update(grid{cells: Cells, lists: none}),
    (   recording
    ->  maplist(json_values, Rows, JsonRows),
        duplicate_term(grid(JsonRows), Event),
        record(Event)
    ;   true
    ).

row_cells(Contents, Row) :-
    empty_cells(Contents, Cells),
    compound_name_arguments(Row, row, Cells).

empty_cells([], []).
empty_cells([Content|Contents], [Cell|Cells]) :-
    fields(Cell, cell{content: Content, occupants: []}),
    empty_cells(Contents, Cells).

json_values([], []).
json_values([Content|Contents], [Value|Values]) :-
    json_value(Content, Value),
    json_values(Contents, Values).

%!  rows(-Rows:list(list)) is det.

rows(Rows) :-
    state(grid{cells: Cells, lists: Known}),
    (   Known == none
    ->  findall(Contents, (arg(_, Cells, Row), row_contents(Row, Contents)), Found),
        duplicate_term(Found, Lists),
        update(grid{lists: Lists}),
        Rows = Lists
    ;   Rows = Known
    ).

row_contents(Row, Contents) :-
    findall(Content, (arg(_, Row, Cell), fields(Cell, cell{content: Content})), Contents).

%!  declare_size(+Width, +Height) is det.
%
%   The size that the maze claims. Real mazes often get it wrong, so little depends on it.

declare_size(Width, Height) :-
    update(grid{width: Width, height: Height}).

%!  within_declared_size(+X, +Y) is semidet.

within_declared_size(X, Y) :-
    state(grid{width: Width, height: Height}),
    X >= 0, X < Width,
    Y >= 0, Y < Height.

%!  inner_cell(+X, +Y) is semidet.
%
%   The cell is on the grid, and not on its outermost rows and columns. The first row says
%   which column is the last.

inner_cell(X, Y) :-
    X > 0,
    Y > 0,
    cell(X, Y, _),
    state(grid{cells: Cells}),
    compound_name_arity(Cells, _, Height),
    arg(1, Cells, FirstRow),
    compound_name_arity(FirstRow, _, Width),
    X =\= Width - 1,
    Y < Height - 1.

%!  row_exists(+Y) is semidet.

row_exists(Y) :-
    Y >= 0,
    state(grid{cells: Cells}),
    compound_name_arity(Cells, _, Height),
    Y < Height.

%!  cell(+X, +Y, -Cell) is semidet.
%
%   Fails outside the grid.

inline((cell(X, Y, Cell) :-
    X >= 0,
    Y >= 0,
    state(grid{cells: Cells}),
    RowNumber is Y + 1,
    arg(RowNumber, Cells, Row),
    CellNumber is X + 1,
    arg(CellNumber, Row, Found),
    Cell = Found)).

%!  content(+X, +Y, ?Content) is semidet.

content(X, Y, Content) :-
    cell(X, Y, Cell),
    fields(Cell, cell{content: Content}).

%!  set_content(+X, +Y, +Content) is semidet.

set_content(X, Y, Given) :-
    cell(X, Y, Cell),
    duplicate_term(Given, Content),
    update(Cell, cell{content: Content}),
    state(grid{lists: Lists}),
    (   Lists == none
    ->  true
    ;   nth0(Y, Lists, Row),
        with_nth0(X, Row, Content, EditedRow),
        with_nth0(Y, Lists, EditedRow, Edited),
        update(grid{lists: Edited})
    ),
    json_value(Content, Value),
    record(cell(X, Y, Value)).

%!  add_wall(+Content) is det.

add_wall(Content) :-
    assertz(wall(Content)),
    json_value(Content, Value),
    record(wall(Value)).

%!  wall_at(+X, +Y) is semidet.

wall_at(X, Y) :-
    content(X, Y, Content),
    wall(Content),
    !.
