:- module(views,
          [ current_view/2,
            view_dict/2
          ]).

/** <module> All that the player's sensors give at one moment
*/

:- use_module(library(apply), [maplist/3]).
:- use_module('../game/directions', [side/3]).
:- use_module('../game/lifecycle', [player/1]).
:- use_module('../game/sight', [glance/3, holding/2, ray/3]).
:- use_module('../game/sounds', [hear/3]).
:- use_module(spelling, [list_text/2, term_text/2]).

%!  current_view(+WithRays:boolean, -View) is det.
%
%   View is view(Glances, Rays, Held, Sounds), and is cheap to make and to compare.

current_view(WithRays, view(Glances, Rays, Held, Sounds)) :-
    player(Player),
    maplist(glances(Player),
            [here, up, down, left, right, up-left, up-right, down-left, down-right], Glances),
    findall(Side-Whats,
            ( WithRays == true, side(Side, _, _), once(ray(Player, Side, Whats)) ),
            Rays),
    (   holding(Player, appearance(Look))
    ->  findall(Name, holding(Player, name(Name)), Names),
        Held = held(Look, Names)
    ;   Held = nothing
    ),
    hear(Player, list, Sounds),
    !.

glances(Player, Direction, Direction-Whats) :-
    findall(What, glance(Player, Direction, What), Whats).

%!  view_dict(+View, -Dict) is det.
%
%   The `View` of plman/debugger/results.py.

view_dict(view(Glances, Rays, Held, Sounds),
          _{near: Near, rays: Lines, holding: Holding, sounds: Heard}) :-
    maplist(glance_texts, Glances, NearPairs),
    dict_pairs(Near, _, NearPairs),
    maplist(ray_text, Rays, LinePairs),
    dict_pairs(Lines, _, LinePairs),
    held_dict(Held, Holding),
    maplist(term_text, Sounds, Heard).

glance_texts(Direction-Whats, Key-Texts) :-
    (   Direction = Vertical-Horizontal
    ->  atomic_list_concat([Vertical, Horizontal], -, Key)
    ;   Key = Direction
    ),
    maplist(term_text, Whats, Texts).

ray_text(Side-Whats, Side-Text) :-
    list_text(Whats, Text).

held_dict(nothing, @(none)).
held_dict(held(Look, Names), _{appearance: Appearance, name: Name}) :-
    term_text(Look, Appearance),
    (   Names = [First|_]
    ->  term_text(First, Name)
    ;   Name = @(none)
    ).
