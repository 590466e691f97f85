% A small room with a few bystanders, and the words that scenes are written in.
% A scene adds scene/0.
map_format_version(1.1).
map(['#########',
     '#.......#',
     '#..#....#',
     '#.... . .',
     '#.....#.#',
     '#. .....#',
     '##.######']).
num_dots(99).
pacman_start(X, Y) :- spot(X, Y).

initMap :-
    addSolidObject('#'),
    randomBetween(0, 2, Before), times(Before, bystander),
    scene,
    randomBetween(0, 2, After), times(After, bystander).

norule(_).
norule(_, _, _, _, _).

any(Item, Items) :- randomFromList(Item, Items).
some(Some, Items) :-
    randomPermutation(Items, Mixed), length(Items, Most), randomBetween(0, Most, N),
    length(Some, N), append(Some, _, Mixed).
maybe(Goal) :- ( randomBetween(0, 1, 1) -> call(Goal) ; true ).
times(N, Goal) :- forall(between(1, N, _), Goal).
spot(X, Y) :- randomBetween(1, 7, X), randomBetween(1, 5, Y).
side(Side) :- any(Side, [up, down, left, right]).

make(Id, Look, Type, State, Rule, Given) :-
    append(Given, [name(Look), description(thing), solid(false), static(false), use_rule(norule),
                   appearance(attribs(bold, green, black))], Properties),
    spot(X, Y),
    createGameEntity(Id, Look, Type, X, Y, State, Rule, Properties).

item(Id, Look, Properties) :- make(Id, Look, object, inactive, norule, Properties).

% Mostly harmless, so that games last. Objects among them get picked up.
actor(Id, Rule) :-
    any(Look-Type-Solid, ['E'-mortal-false, g-ghost-false, g-ghost-false, g-ghost-false,
                          h-object-false, 'S'-ghost-true, n-non_interactive-false]),
    make(Id, Look, Type, active, Rule, [solid(Solid)]).

in_hand(Id) :- entityLocation(Id, X, Y, _), getObjectFrom(0, X, Y).

bystander :-
    randomBetween(1, 9, Kind),
    bystander(Kind).

bystander(1) :- item(_, a, []).
bystander(2) :- item(_, 'B', [solid(true)]).
bystander(3) :- item(_, 'D', [solid(true), static(true)]).
bystander(4) :- any(Look, ['', ' ']), item(_, Look, []).
bystander(5) :- make(_, n, non_interactive, inactive, norule, []).
bystander(6) :- make(_, 'W', solid, inactive, norule, []).
bystander(7) :- make(_, g, ghost, active, stroll, []).
bystander(8) :-
    any(Solid, [true, false]), item(Load, c, [solid(Solid)]),
    make(Porter, p, ghost, active, stroll, []),
    entityLocation(Load, X, Y, _), getObjectFrom(Porter, X, Y).
bystander(9) :- make(_, 'E', mortal, inactive, norule, []).

stroll(Id) :- side(Side), doAction(Id, move(Side)).

% Leaves a term where the comparison sees it, as the appearance of a new entity far away.
show(Term) :-
    copy_term(Term, Copy), numbervars(Copy, 0, _), format(atom(Text), '~q', [Copy]),
    createGameEntity(Text, note, -9, -9, inactive, norule, 0).

