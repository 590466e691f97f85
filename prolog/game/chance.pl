:- module(chance,
          [ start_chance/1,
            reseed/2,
            seed_maze_stream/0,
            drew_by_chance/0,
            draw/3,
            draw_float/2,
            draw_between/4,
            pick/3,
            shuffle/3
          ]).

/** <module> The two streams of random numbers

The maze draws from SWI-Prolog's generator, in the order that the original PLMan does, so a seed
gives the same game on both. The controller's numbers are hashes of the seed and a counter: they
neither disturb the maze's nor say anything about them.
*/

:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [nth0/3, nth0/4]).
:- use_module(records).

% Seeding SWI-Prolog's generator costs as much as fifty turns, so it waits for the first draw.
:- layout(chance, [maze_seed, maze_seeded, controller_seed, controller_draws, drew]).

%!  start_chance(+Seed:integer) is det.

start_chance(Seed) :-
    start(chance{maze_seed: Seed, maze_seeded: false,
                 controller_seed: Seed, controller_draws: 0, drew: false}).

%!  reseed(+Role, +Seed:integer) is det.

reseed(maze, Seed) :-
    update(chance{maze_seed: Seed, maze_seeded: false}).
reseed(controller, Seed) :-
    update(chance{controller_seed: Seed, controller_draws: 0}).

%!  drew_by_chance is semidet.

drew_by_chance :-
    state(chance{drew: true}).

%!  draw(+Role, +Count:positive_integer, -Number) is det.
%
%   0 =< Number < Count.

draw(maze, Count, Number) :-
    seed_maze_stream,
    Drawn is random(Count),
    Number = Drawn.
draw(controller, Count, Number) :-
    must_be(positive_integer, Count),
    state(chance{controller_seed: Seed, controller_draws: Draws0}),
    Draws is Draws0 + 1,
    update(chance{controller_draws: Draws, drew: true}),
    atomic_list_concat([Seed, Draws], /, Key),
    variant_sha1(Key, Digits),
    atom_concat('0x', Digits, Hexadecimal),
    atom_number(Hexadecimal, Hash),
    Number is Hash mod Count.

%!  draw_float(+Role, -Float) is det.
%
%   0.0 < Float < 1.0.

draw_float(maze, Float) :-
    seed_maze_stream,
    Float is random_float.
draw_float(controller, Float) :-
    Steps is 1 << 52,
    draw(controller, Steps, Step),
    Float is (Step + 0.5) / Steps.

%!  seed_maze_stream is det.
%
%   For code that may use SWI-Prolog's generator directly. The game then counts as one of chance.

seed_maze_stream :-
    state(chance{maze_seed: Seed, maze_seeded: Seeded}),
    (   Seeded == true
    ->  true
    ;   set_random(seed(Seed)),
        update(chance{maze_seeded: true, drew: true})
    ).

%!  draw_between(+Role, +Low:integer, +High:integer, -Number) is det.

draw_between(Role, Low, High, Number) :-
    Count is High - Low + 1,
    draw(Role, Count, Offset),
    Number is Low + Offset.

%!  pick(+Role, +List, -Item) is semidet.

pick(Role, List, Item) :-
    must_be(list, List),
    length(List, Count),
    Count > 0,
    draw(Role, Count, Index),
    nth0(Index, List, Item).

%!  shuffle(+Role, +List, -Shuffled) is det.

shuffle(Role, List, Shuffled) :-
    must_be(list, List),
    length(List, Count),
    deal(Count, Role, List, Dealt),
    Shuffled = Dealt.

deal(Count, Role, List, Dealt) :-
    (   Count < 2
    ->  Dealt = List
    ;   draw(Role, Count, Index),
        nth0(Index, List, Item, Rest),
        Dealt = [Item|More],
        Fewer is Count - 1,
        deal(Fewer, Role, Rest, More)
    ).
