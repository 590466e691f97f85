% Crossfire
% Two sentries, A, pace the sides of the yard at random and never stop shooting. There is no cover.

map_format_version(1.1).
load_behaviour(entitySequentialMovement).
load_behaviour(automaticArcher).
load_behaviour(combiner).

map(['###########################',
     '# :: ..................:: #',
     '# ::...................:: #',
     '# ::...................:: #',
     '# ::...................:: #',
     '# ::...................:: #',
     '# ::...................:: #',
     '# ::...................:: #',
     '###########################']).
map_size(27, 9).
num_dots(132).
pacman_start(4, 1).

initMap :-
    addSolidObject('#'),
    sentry(1, 1, right, '>'),
    sentry(25, 7, left, '<').

sentry(X, Y, Dir, Arrow) :-
    createGameEntity(Sentry, 'A', object, X, Y, active,
        combiner([automaticArcher, entitySequentialMovement]),
        [name(sentry), solid(false), static(true), use_rule(norule),
         description('Paces and shoots'), appearance(attribs(bold, magenta, default))]),
    automaticArcher(init, Sentry, ['@'], Dir, 2,
        [continuous, bullet_appearance(Arrow, bold, red, default)]),
    entitySequentialMovement(init, Sentry, [x([u, d])], [no_repeat_moves]).

norule(_).
norule(_, _, _, _, _).
