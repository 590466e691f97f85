:- module(stumbles,
          [ start_review/0,
            review_turn/1,
            review_game/0
          ]).

/** <module> Hints from play: no rule applying, and walking in a loop

An ordinary turn pays for two comparisons. A loop only matters if it lasts until the move limit, so
places are remembered in the closing turns alone.
*/

:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(lists), [append/3, max_list/2, member/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module('../debugger/spelling', [term_text/2]).
:- use_module('../debugger/views', [current_view/2]).
:- use_module('../game/entities', [location/3]).
:- use_module('../game/lifecycle', [player/1]).
:- use_module('../game/notes', [last_choice/1, note_at/3, noted/4, withdraw_note/1]).
:- use_module('../game/records').
:- use_module('../game/score', [counter/2, outcome/1]).
:- use_module(outline, [entry/1, written/3]).
:- use_module(review, [hinted_action/1]).

% `trail` has the (X-Y)-Choice of each closing turn since the number of dots became `dots_left`.
:- layout(closing, [dots_left, trail]).

%!  start_review is det.

start_review :-
    start(closing{dots_left: unknown, trail: []}).

%!  review_turn(+Decision) is det.

review_turn(Decision) :-
    state(score{moves: Moves, max_moves: Limit, dots_left: Left, rule_failures: Failures}),
    (   Decision == pass,
        Failures > 0,
        \+ noted(controller, no_rule, _, _)
    ->  note_no_rule
    ;   true
    ),
    (   Limit - Moves < 100
    ->  remember_place(Decision, Left)
    ;   true
    ).

remember_place(Decision, Left) :-
    player(Player),
    location(Player, X, Y),
    (   Decision == pass
    ->  Choice = pass
    ;   last_choice(Choice)
    ),
    (   state(closing{dots_left: Left, trail: Earlier})
    ->  true
    ;   Earlier = []
    ),
    duplicate_term((X-Y)-Choice, Place),
    update(closing{dots_left: Left, trail: [Place|Earlier]}).

note_no_rule :-
    player(Player),
    location(Player, X, Y),
    current_view(false, view(Glances, _, Held, _)),
    maplist(seen_text(Glances), [up, down, left, right], Seen),
    (   Held = held(Look, _)
    ->  term_text(havingObject(appearance(Look)), Hand),
        append(Seen, [Hand], Goals)
    ;   Goals = Seen
    ),
    atomic_list_concat(Goals, ', ', View),
    maplist(picture_row(Glances),
            [[up-left, up, up-right], [left, player, right], [down-left, down, down-right]], Rows),
    atomic_list_concat(Rows, '\n', Picture),
    (   entry(Head),
        written(Head, _, Offset-_)
    ->  true
    ;   Offset = @(none)
    ),
    note_at(Offset, no_rule, _{x: X, y: Y, view: View, picture: Picture}).

seen_text(Glances, Direction, Text) :-
    (   memberchk(Direction-[What|_], Glances)
    ->  term_text(see(normal, Direction, What), Text)
    ;   term_text(not(see(normal, Direction, _)), Text)
    ).

picture_row(Glances, Directions, Row) :-
    maplist(picture_cell(Glances), Directions, Cells),
    atomic_list_concat(Cells, Row).

picture_cell(Glances, Direction, Cell) :-
    (   Direction == player
    ->  Cell = (@)
    ;   memberchk(Direction-Whats, Glances),
        member(What, Whats),
        atomic(What),
        sub_atom(What, 0, 1, _, First)
    ->  Cell = First
    ;   Cell = ' '
    ).

%!  review_game is det.

review_game :-
    forall(( member(Code, [acted_askew, acted_unknown]),
             noted(controller, Code, Offset, _),
             hinted_action(Offset)
           ),
           withdraw_note(Code)),
    outcome(Outcome),
    (   Outcome == won
    ->  withdraw_note(off_the_board)
    ;   counter(moves, Moves),
        counter(max_moves, Limit),
        Moves > Limit
    ->  ignore(note_loop)
    ;   true
    ).

% It has been on each of its cells three times or more, on average, without eating.
note_loop :-
    counter(dots_left, Left),
    state(closing{dots_left: Left, trail: Trail}),
    length(Trail, All),
    member(Share, [2, 1]),              % the later half leaves out the way into the loop
    Turns is All // Share,
    Turns >= 10,
    length(Latest, Turns),
    append(Latest, _, Trail),
    pairs_keys_values(Latest, Places, Choices),
    \+ memberchk(pass, Choices),
    sort(Places, Cells),
    length(Cells, Count),
    Count * 3 =< Turns,
    % Of the clauses in a loop, the last is the one that applies for want of a better.
    include(integer, Choices, Offsets),
    (   max_list(Offsets, Offset)
    ->  true
    ;   Offset = @(none)
    ),
    (   Count == 1
    ->  Code = standing_still
    ;   Code = walking_in_a_loop
    ),
    Places = [X-Y|_],
    note_at(Offset, Code, _{x: X, y: Y, cells: Count}).
