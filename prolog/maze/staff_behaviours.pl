:- module(staff_behaviours, [add_behaviour/3]).

/** <module> Behaviours written by staff

One is trusted, as the engine is, and is ordinary Prolog. So that games stay repeatable, its
dynamic predicates are put back before each game, and its random numbers come from the game's seed.
*/

:- use_module('../behaviours/mechanisms/callbacks', [raised_by_callback/1]).
:- use_module('../game/chance', [seed_maze_stream/0]).
:- use_module(behaviours, [behaviour_fact/2]).

:- multifile compiler:vocabulary/3, maze_loader:before_game/0, user:message_hook/3.
:- public enter/1, link/3, undefined/3.

:- dynamic staff_module/1, staff_predicate/2, first_clause/1, listening/0, problem/1.

%!  add_behaviour(+File, +Text, -Problems:list(string)) is det.

add_behaviour(File, Text, Problems) :-
    setup_call_cleanup(assertz(listening),
                       catch(install(File, Text), Error, print_message(error, Error)),
                       retractall(listening)),
    findall(Problem, retract(problem(Problem)), Problems).

user:message_hook(_, error, Lines) :-
    listening,
    with_output_to(string(Printed), print_message_lines(current_output, '', Lines)),
    normalize_space(string(Message), Printed),
    (   source_location(_, Line)
    ->  complain('Line ~d: ~s', [Line, Message])
    ;   complain('~s', [Message])
    ).

complain(Format, Arguments) :-
    format(string(Problem), Format, Arguments),
    assertz(problem(Problem)).

install(File, Text) :-
    file_base_name(File, Base),
    file_name_extension(Module, _, Base),
    (   current_module(Module)
    ->  complain('The name ~q is taken. Rename the file and its module.', [Module])
    ;   \+ declares_module(Text, Module)
    ->  complain('It must start with :- module(~q, [...]), after the name of its file.', [Module])
    ;   setup_call_cleanup(open_string(Text, Stream),
                           load_files(File, [stream(Stream), imports([])]),
                           close(Stream)),
        check_calls(Module),
        forall(behaviour_fact(File, Fact), register(Fact))
    ).

declares_module(Text, Module) :-
    catch(term_string(First, Text), error(syntax_error(_), _), fail),
    subsumes_term((:- module(Module, _)), First).

% No file can be read in a game, so each library that it calls is loaded now, with what that needs.
check_calls(Module) :-
    use_module(library(prolog_codewalk), []),
    Walk = prolog_codewalk:prolog_walk_code,
    Scope = [module(Module), source(false)],
    call(Walk, [trace_reference(_:_), on_trace(staff_behaviours:link)|Scope]),
    call(Walk, [undefined(trace), on_trace(staff_behaviours:undefined)|Scope]).

link(Callee, _, _) :-
    forall(( predicate_property(Callee, imported_from(Library)),
             module_property(Library, class(library)),
             '$c_current_predicate'(_, Library:Head)
           ),
           ignore(predicate_property(Library:Head, defined))).

undefined(_:Callee, _:Caller, _) :-
    functor(Callee, Name, Arity),
    functor(Caller, CallerName, CallerArity),
    complain('~q calls ~q, which is not defined, imported or declared dynamic.',
             [CallerName/CallerArity, Name/Arity]).

register(behaviour(Module)) :-
    assertz(behaviours:behaviour(Module)),
    assertz(staff_module(Module)),
    forall(( dynamic_predicate(Module:Head), clause(Module:Head, Body) ),
           assertz(first_clause(Module:(Head :- Body)))).
register(behaviour_predicate(Head, Module)) :-
    (   compiler:vocabulary(maze, Head, _)
    ->  functor(Head, Name, Arity),
        complain('It exports ~q, which mazes already have. Choose another name.', [Name/Arity])
    ;   assertz(staff_predicate(Head, Module))
    ).

dynamic_predicate(Module:Head) :-
    staff_module(Module),
    current_predicate(_, Module:Head),
    predicate_property(Module:Head, dynamic),
    \+ predicate_property(Module:Head, imported_from(_)).

maze_loader:before_game :-
    staff_module(_),
    !,
    forall(dynamic_predicate(Module:Head), retractall(Module:Head)),
    forall(first_clause(Clause), assertz(Clause)).

compiler:vocabulary(maze, Goal, staff_behaviours:enter(Module:Goal)) :-
    staff_predicate(Goal, Module).

enter(Goal) :-
    seed_maze_stream,
    catch(Goal, Ball, blame(Goal, Ball)).

blame(Module:Goal, Ball) :-
    (   \+ raised_by_callback(Ball),
        own_fault(Ball, Error)
    ->  functor(Goal, Name, Arity),
        throw(stop(wrong(behaviour_fault, _{behaviour: Module, goal: Name/Arity, error: Error})))
    ;   throw(Ball)
    ).

own_fault(error(resource_error(_), _), _) => fail.
own_fault(error(Formal, _), Error)        => Error = Formal.
own_fault(stop(_), _)                     => fail.
own_fault(inference_limit_exceeded, _)    => fail.
own_fault(Ball, Error)                    => Error = Ball.
