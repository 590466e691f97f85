:- module(pushBlocks, [pushBlocks/3, pushBlocks/5]).

/** <module> A lever that pushes blocks, and whatever is behind them

Only the lever that was set up last works.
*/

:- use_module(library(lists), [member/2]).
:- use_module('../game/actions', [perform/2]).
:- use_module('../game/entities', [entities_at/3, entity_id/2, in_turn_at/3]).
:- use_module(mechanisms/behaviour_setup, [refuse_setup/1]).
:- use_module(mechanisms/looking, [ahead/6]).
:- use_module(mechanisms/memory, [recall_for_game/2, remember_for_game/1]).

pushBlocks(init, Lever, Blocks) :-
    (   integer(Lever),
        is_list(Blocks)
    ->  remember_for_game(lever(Lever, Blocks))
    ;   refuse_setup(pushBlocks)
    ).

pushBlocks(Lever, _User, X, Y, Direction) :-
    (   recall_for_game(lever, lever(Lever, Blocks)),
        entities_at(X, Y, Entities),
        once(( member(Block, Entities), listed(Block, Blocks) )),
        shove_behind(X, Y, Direction, Blocks)
    ->  perform(Block, move(Direction))
    ;   true
    ).

% Fails at a listed block, once all that is beyond it has moved.
shove_behind(X0, Y0, Direction, Blocks) :-
    ahead(X0, Y0, Direction, 1, X, Y),
    (   entities_at(X, Y, [_|_]),
        X > 0,
        Y > 0
    ->  shove_behind(X, Y, Direction, Blocks),
        forall(in_turn_at(X, Y, Entity),
               ( \+ listed(Entity, Blocks), perform(Entity, move(Direction)) ))
    ;   true
    ).

listed(Entity, Blocks) :-
    entity_id(Entity, Id),
    memberchk(Id, Blocks).
