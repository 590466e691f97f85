:- module(behaviour_setup,
          [ configure/2,
            refuse_setup/1,
            skip_id/0,
            option_value/3,
            only_options/3,
            one_argument_terms/1,
            at_least/2
          ]).

/** <module> Checking how a maze sets a behaviour up
*/

:- use_module(library(lists), [member/2]).
:- use_module('../../game/entities', [fresh_id/1]).
:- use_module('../../game/notes', [note/3]).

:- meta_predicate configure(+, 0).

%!  configure(+Behaviour, :Goal) is det.
%
%   If Goal fails, the maze's author is told and the game goes on, with that entity inert.

configure(Behaviour, Goal) :-
    (   call(Goal)
    ->  true
    ;   note(maze, bad_setup, _{behaviour: Behaviour})
    ).

%!  refuse_setup(+Behaviour) is failure.

refuse_setup(Behaviour) :-
    configure(Behaviour, fail),
    fail.

%!  skip_id is det.
%
%   Called where the original's library takes an id for its own state, so that later entities get
%   the same ids in both engines.

skip_id :-
    fresh_id(_).

%!  option_value(?Option, +Options:list, +Default) is semidet.
%
%   Option is Name(Value), with the value of the first such option or else the default.

option_value(Option, Options, Default) :-
    is_list(Options),
    (   memberchk(Option, Options)
    ->  true
    ;   arg(1, Option, Default)
    ).

%!  only_options(+Behaviour, +Options:list, +Known:list) is det.

only_options(Behaviour, Options, Known) :-
    (   member(Option, Options),
        \+ memberchk(Option, Known)
    ->  throw(stop(wrong(unknown_option, _{behaviour: Behaviour, option: Option})))
    ;   true
    ).

%!  one_argument_terms(@Options) is semidet.

one_argument_terms(Options) :-
    is_list(Options),
    forall(member(Option, Options), ( compound(Option), functor(Option, _, 1) )).

%!  at_least(+Least:integer, @Value) is semidet.

at_least(Least, Value) :-
    integer(Value),
    Value >= Least.
