% Demolition
% The bazooka, z, has six rockets: one for the crack, %, in each wall, and one for the hound, H,
% behind it.

map_format_version(1.1).
load_behaviour(enemyFollower).
load_behaviour(bazooka).

map(['#################################',
     '# ......#.......#.......#.......#',
     '#.......#.......#.......#.......#',
     '#.......#.......#.......#.......#',
     '#.......#.......#.......#.......#',
     '#.......#.......#.......#.......#',
     '#.......#.......#.......#.......#',
     '#.......#.......#.......#.......#',
     '#################################']).
map_size(33, 9).
num_dots(195).
pacman_start(1, 1).

initMap :-
    addSolidObject(['#', '%']),
    bazooka(create, z, 2, 1, [ammo(6)]),
    forall(member(X, [8, 16, 24]), room_beyond(X)).

room_beyond(WallX) :-
    randomBetween(2, 6, CrackY),
    setDCellContent(WallX, CrackY, '%'),
    Near is WallX + 5, Far is WallX + 6,
    createGameEntity(Hound, 'H', mortal, rnd(Near, Far), rnd(1, 7), active, enemyFollower,
        [appearance(attribs(bold, red, default))]),
    enemyFollower(init, Hound, ['@'], [left, right, up, down], [delay(2)]).
