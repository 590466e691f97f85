:- module(spiderGhost, [spiderGhost/1, spiderGhost/4]).

/** <module> Wanders at random, and sometimes turns towards the player
*/

:- use_module(library(lists), [member/2]).
:- use_module('../game/action_queue', [enqueue/2]).
:- use_module('../game/chance', [draw_between/4, shuffle/3]).
:- use_module('../game/directions', [opposite/2]).
:- use_module('../game/entities', [entity/2, location/3]).
:- use_module('../game/lifecycle', [player/1]).
:- use_module('../game/properties', [look/2]).
:- use_module('../game/records').
:- use_module('../game/sight', [glance/3, ray/3]).
:- use_module(mechanisms/behaviour_setup, [configure/2, only_options/3, option_value/3, skip_id/0]).
:- use_module(mechanisms/looking, [way_open/3]).
:- use_module(mechanisms/memory, [recall/3, recall/4, recall_for_game/2, remember/2,
                                 remember_for_game/1]).

% `x`,`y` is where it last thought, or was set up. `touched` is when its state last changed, by the
% swarm's clock.
:- layout(spider, [limits, directions, chance, max_follows, heading, follows, x, y, touched]).
:- layout(swarm, [clock, ids]).

spiderGhost(init, Id, Limits, Options) :-
    configure(spiderGhost,
              ( entity(Id, Ghost),
                location(Ghost, X, Y),
                is_list(Limits),
                option_value(av_dirs(Directions), Options, [up, down, left, right]),
                option_value(probFollowPacman(Chance), Options, 50),
                option_value(maxFollowTimes(MaxFollows), Options, 1),
                only_options(spiderGhost, Options,
                             [av_dirs(_), probFollowPacman(_), maxFollowTimes(_)]),
                fields(Spider, spider{limits: Limits, directions: Directions, chance: Chance,
                                      max_follows: MaxFollows, heading: none, follows: 0,
                                      x: X, y: Y, touched: 0}),
                remember(Id, Spider),
                join_swarm(Id),
                skip_id
              )).

join_swarm(Id) :-
    (   recall_for_game(swarm, Before)
    ->  fields(Before, swarm{clock: Clock, ids: Others})
    ;   Clock = 0,
        Others = []
    ),
    fields(Swarm, swarm{clock: Clock, ids: [Id|Others]}),
    remember_for_game(Swarm),
    recall(Id, spider, Spider),
    touch(Spider).

touch(Spider) :-
    recall_for_game(swarm, Swarm),
    fields(Swarm, swarm{clock: Before}),
    Now is Before + 1,
    update(Swarm, swarm{clock: Now}),
    update(Spider, spider{touched: Now}).

spiderGhost(Id) :-
    recall(Id, spider, Spider, Ghost),
    location(Ghost, X, Y),
    touch(Spider),
    (   steer(Spider, Ghost, X, Y, Heading)
    ->  update(Spider, spider{heading: Heading}),
        enqueue(Ghost, move(Heading))
    ;   daze_a_ghost
    ),
    update(Spider, spider{x: X, y: Y}).

% Fails if there is no way out.
steer(Spider, Ghost, X, Y, Next) :-
    fields(Spider, spider{limits: Limits, directions: Directions, heading: Heading}),
    (   (   fields(Spider, spider{x: X, y: Y})
        ;   sees_limit(Ghost, Heading, Limits)
        )
    ->  shuffle(maze, Directions, Shuffled),
        member(Next, Shuffled),
        way_open(Ghost, Next, Limits),
        update(Spider, spider{follows: 0})
    ;   sees_limit(Ghost, here, Limits),
        opposite(Heading, Back)
    ->  Next = Back
    ;   follow(Spider, Ghost, Towards)
    ->  Next = Towards
    ;   Next = Heading
    ).

% In the original, a ghost with no way out clears the heading of the one touched longest ago,
% dead or alive. Real mazes have several ghosts, so their games depend on it.
daze_a_ghost :-
    recall_for_game(swarm, Swarm),
    fields(Swarm, swarm{ids: Ids}),
    findall(Touched-Id,
            ( member(Id, Ids), recall(Id, spider, Each), fields(Each, spider{touched: Touched}) ),
            Pairs),
    keysort(Pairs, [_-Earliest|_]),
    recall(Earliest, spider, Spider),
    update(Spider, spider{heading: none, follows: 0}),
    touch(Spider).

sees_limit(Ghost, Direction, Limits) :-
    glance(Ghost, Direction, What),
    memberchk(What, Limits).

follow(Spider, Ghost, Direction) :-
    fields(Spider, spider{chance: Chance, max_follows: MaxFollows, follows: Follows}),
    Chance > 0,
    Follows < MaxFollows,
    once(player_to_the_side(Spider, Ghost, Direction)),
    draw_between(maze, 1, 100, Roll),
    Roll =< Chance,
    More is Follows + 1,
    update(Spider, spider{follows: More}).

player_to_the_side(Spider, Ghost, Direction) :-
    fields(Spider, spider{limits: Limits, directions: Directions, heading: Heading}),
    player(Player),
    look(Player, Look),
    member(Direction, Directions),
    Direction \== Heading,
    \+ opposite(Heading, Direction),
    ray(Ghost, Direction, Whats),
    memberchk(Look, Whats),
    Whats = [First|_],
    \+ memberchk(First, Limits).
