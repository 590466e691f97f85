% The observatory
% At each crossroads, take the portal with the most stars, *, behind it.

map_format_version(1.1).
load_behaviour(basicTeletransport).

map(['####################################',
     '#### ######### ######### ###########',
     '#### ######### ######### ###########',
     '#### ######### ######### ###########',
     '#### ######### ######### ###########',
     '#### ######### ######### ###########',
     '# ...     # ...     # ...     # ####',
     '#### ######### ######### ###########',
     '#### ######### ######### # ........#',
     '#### ######### ######### #.........#',
     '#### ######### ######### #.........#',
     '#### ######### ######### #.........#',
     '####################################']).
map_size(36, 13).
num_dots(44).
pacman_start(1, 6).

initMap :-
    addSolidObject('#'),
    maplist(crossroads, [4, 14, 24], [to(11, 6), to(21, 6), to(26, 8)]).

crossroads(X, Onward) :-
    randomPermutation([0, 1, 2, 3, 4], [A, B, C|_]),
    Most is max(A, max(B, C)),
    maplist(avenue(X, Most, Onward), [0/(-1), 1/0, 0/1], [A, B, C]).

avenue(X, Most, Onward, DX/DY, Stars) :-
    (   Stars =:= Most
    ->  To = Onward
    ;   To = to(31, 6)
    ),
    PortalX is X + DX, PortalY is 6 + DY,
    createGameEntity(Portal, 'O', object, PortalX, PortalY, active, basicTeletransport,
        [name(portal), solid(false), static(true), use_rule(norule),
         description('Takes you somewhere else'), appearance(attribs(bold, cyan, default))]),
    basicTeletransport(init, Portal, from(PortalX, PortalY), To, ['@'], []),
    randomPermutation([2, 3, 4, 5], Distances),
    length(Lit, Stars),
    append(Lit, _, Distances),
    maplist(star(X, DX/DY), Lit).

star(X, DX/DY, Distance) :-
    StarX is X + DX * Distance, StarY is 6 + DY * Distance,
    createGameEntity(_, '*', object, StarX, StarY, inactive, norule,
        [name(star), solid(false), static(true), use_rule(norule),
         description('Far away'), appearance(attribs(bold, yellow, default))]).

norule(_).
norule(_, _, _, _, _).
