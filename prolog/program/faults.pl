:- module(faults,
          [ fault/5,
            catchable/3
          ]).

/** <module> From an exception to a verdict

An exception is one of Prolog's error(Formal, Context), a thrown(Ball) of the program's own, or the
engine's stop(Reason). Python words each code: see plman/wording.
*/

:- use_module('../game/tape', [brief_text/2]).
:- use_module(namespace, [original_name/2]).

%!  engine_predicate(+Head) is semidet.
%
%   A part of the game that a controller may not call.

:- multifile engine_predicate/1.

%!  catchable(+Role, +Ball, -Caught) is semidet.
%
%   A program's catch/3 sees Ball as Caught. It never sees a limit or a forbidden goal.

catchable(_, thrown(Ball), Caught) =>
    Caught = Ball.
catchable(Role, error(Formal, _), Caught) =>
    as_written(Formal, Written),
    formal_fault(Written, Role, error, _, _),
    Caught = error(Written, _).
catchable(_, _, _) =>
    fail.

%!  fault(+Role, +Ball, -Outcome, -Code, -Details:dict) is det.

fault(Role, Ball, Outcome, Code, Details) :-
    once(ball_fault(Ball, Role, Outcome, Code, Terms)),
    dict_pairs(Terms, _, Pairs),
    as_texts(Pairs, Texts),
    dict_pairs(Details, _, Texts).

as_texts([], []).
as_texts([Key-Term|Pairs], [Key-Text|Texts]) :-
    brief_text(Term, Text),
    as_texts(Pairs, Texts).

ball_fault(stop(Reason), _, Outcome, Code, Terms) :-
    stop_fault(Reason, Outcome, Code, Terms).
ball_fault(thrown(Ball), _, error, uncaught, _{ball: Ball}).
ball_fault(error(Formal, _), Role, Outcome, Code, Terms) :-
    as_written(Formal, Written),
    formal_fault(Written, Role, Found, FoundCode, FoundTerms),
    Outcome-Code-Terms = Found-FoundCode-FoundTerms.
ball_fault(Ball, _, error, prolog_error, _{error: Ball}).

stop_fault(forbidden(Goal),     forbidden,       forbidden,        _{goal: Goal}).
stop_fault(banned(dynamic, _),  forbidden,       banned_dynamic,   _{}).
stop_fault(banned(list_sensor, _), forbidden,    banned_list_sensor, _{}).
stop_fault(turn_inferences,     inference_limit, turn_inferences,  _{}).
stop_fault(game_inferences,     inference_limit, game_inferences,  _{}).
stop_fault(time_limit,          time_limit,      time_limit,       _{}).
stop_fault(output_limit,        output_limit,    output_limit,     _{}).
stop_fault(wrong(Code, Terms),  error,           Code,             Terms).

formal_fault(Formal, Role, Outcome, Code, Terms) :-
    (   known_fault(Formal, Role, Found, Code, Terms)
    ->  Outcome = Found
    ;   Outcome = error,
        Code = prolog_error,
        Terms = _{error: Formal}
    ).

known_fault(resource_error(_), _, memory_limit, memory_limit, _{}).
known_fault(io_error(write, _), _, output_limit, output_limit, _{}).    % text that filled the memory
known_fault(existence_error(procedure, Name/Arity), Role, forbidden, forbidden,
            _{goal: Name/Arity}) :-
    functor(Head, Name, Arity),
    (   current_predicate(system:Name/Arity)
    ;   memberchk(Name, [shell, process_create, consult, read_file_to_codes, read_file_to_string,
                         read_file_to_terms, py_call, tcp_connect, call_with_time_limit])
    ;   Role == controller,
        engine_predicate(Head)
    ).
known_fault(existence_error(procedure, doAction/1), controller, error, older_dialect, _{}).
known_fault(existence_error(procedure, Indicator), _, error, unknown_predicate,
            _{predicate: Indicator}).
known_fault(instantiation_error, _, error, unbound_variable, _{}).
known_fault(type_error(evaluable, Name/0), _, error, not_a_number, _{found: Name}).
known_fault(type_error(evaluable, Indicator), _, error, not_a_number, _{found: Indicator}).
known_fault(type_error(Type, Found), _, error, wrong_type, _{expected: Type, found: Found}).
known_fault(domain_error(Type, Found), _, error, wrong_type, _{expected: Type, found: Found}).
known_fault(evaluation_error(zero_divisor), _, error, zero_divisor, _{}).
known_fault(permission_error(_, built_in, Indicator), _, error, changes_built_in,
            _{predicate: Indicator}).
known_fault(permission_error(_, Kind, Indicator), _, error, not_dynamic, _{predicate: Indicator}) :-
    memberchk(Kind, [static_procedure, private_procedure]).
known_fault(format(Problem), _, error, bad_format, _{problem: Problem}).

as_written(existence_error(procedure, Stored), Written) =>
    Written = existence_error(procedure, Indicator),
    written_indicator(Stored, Indicator).
as_written(existence_error(matching_rule, _), Written) =>
    Written = existence_error(matching_rule, _).
as_written(permission_error(Action, Kind, Stored), Written) =>
    Written = permission_error(Action, Kind, Indicator),
    written_indicator(Stored, Indicator).
as_written(Formal, Written) =>
    Written = Formal.

written_indicator(_:Stored, Indicator) =>
    written_indicator(Stored, Indicator).
written_indicator(Prefixed/Arity, Indicator), original_name(Prefixed, Name) =>
    Indicator = Name/Arity.
written_indicator(Stored, Indicator) =>
    Indicator = Stored.
