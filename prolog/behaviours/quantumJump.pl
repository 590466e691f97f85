:- module(quantumJump, [quantumJump/4, quantumJump/5]).

/** <module> A device for one long jump
*/

:- use_module('../game/entities', [entity/2, relocate/3]).
:- use_module('../game/grid', [wall_at/2, within_declared_size/2]).
:- use_module('../game/lifecycle', [destroy/1]).
:- use_module(mechanisms/behaviour_setup, [at_least/2, configure/2]).
:- use_module(mechanisms/looking, [ahead/6]).
:- use_module(mechanisms/memory, [recall/4, remember/2]).
:- use_module(mechanisms/remarks, [remark/1]).

quantumJump(init, Id, Skipped, _Options) :-
    configure(quantumJump, ( at_least(1, Skipped), remember(Id, jump(Skipped)) )).

quantumJump(Id, UserId, NextX, NextY, Direction) :-
    recall(Id, jump, jump(Skipped), Device),
    entity(UserId, User),
    ahead(NextX, NextY, Direction, Skipped, X, Y),
    (   within_declared_size(X, Y),
        \+ wall_at(X, Y)
    ->  relocate(User, X, Y)
    ;   remark('There is nowhere to land. The jump is wasted.')
    ),
    destroy(Device).
