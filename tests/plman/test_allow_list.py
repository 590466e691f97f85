"""Each allowed predicate must work behind the real wall, where no library can be loaded."""

import json
import subprocess

import pytest

from plman.engine import PROLOG
from plman.match import Match
from tests.builders import CORRIDOR, HEADER, printed

LIST_ALLOWED = """
forall(( ( allow_list:plain(Head, _) ; allow_list:higher_order(Head, _, Kinds),
           \\+ memberchk(0, Kinds) ),
         functor(Head, Name, Arity)
       ),
       format('["~w", ~d]~n', [Name, Arity]))
"""

# Enough kinds of argument to reach the predicates' checks and their errors.
CALL_WITH_SAMPLES = """
sample(1). sample(a). sample([b, a]). sample([a-1]). sample(t). sample(cputime).
sample(ok).
ok. ok(_). ok(_, _). ok(_, _, _). ok(_, _, _, _).
samples([], _).
samples([A|As], N) :- ( N > 0, sample(A) ; ( N =< 0 ; As == [] ) ), M is N - 1, samples(As, M).
try(Name, Arity) :-
    length(Arguments, Arity),
    samples(Arguments, 3),
    Goal =.. [Name|Arguments],
    catch(once(Goal), error(Error, _), report(Error)),
    fail.
report(existence_error(procedure, Name/_)) :- memberchk(Name, [a, t, cputime, '[|]']), !.
report(existence_error(Kind, _)) :- memberchk(Kind, [matching_rule, type]), !.
report(Error) :- functor(Error, Kind, _), memberchk(Kind, [existence_error, permission_error]),
    writeln(Error).
"""


def allowed_predicates():
    command = ["swipl", "-g", LIST_ALLOWED, "-t", "halt", PROLOG / "plman.pl"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return [json.loads(line.replace("\\", "\\\\")) for line in lines.splitlines()]


def test_no_plain_or_higher_order_predicate_needs_a_file(play):
    allowed = allowed_predicates()
    assert len(allowed) > 120
    for name, arity in allowed:
        quoted = "'" + name.replace("\\", "\\\\") + "'"
        game = play(CORRIDOR, f"{CALL_WITH_SAMPLES} do(endGame) :- try({quoted}, {arity}) ; true.")
        # A few search an unbound set for ever.
        assert game.outcome == "gave_up" or name.startswith(("ord_", "rb_")), (name, game.error)
        assert printed(game) == "", name


@pytest.mark.parametrize(
    ("goal", "result"),
    [
        ("X is 2 + 3 * 4", "14"),
        ("E = 1 + 2, X is E * pi / pi", "3.0"),
        ("1 < 2, 2 =< 2, 3 > 2, 3 >= 3, 1 =:= 1.0, 1 =\\= 2, X = yes", "yes"),
        ("sum_list([1, 2], A), sumlist([3], B), max_list([1, 5], C), min_list([2, 1], D),"
         " X = [A, B, C, D]", "[3,3,5,1]"),
        ("term_to_atom(f(A, _, A), X)", "f(_G1,_G2,_G1)"),
        ("numlist(1, 3, X)", "[1,2,3]"),
        ("random(F), F > 0, F < 1, random(5, 6, X)", "5"),
        ("random_between(7, 7, A), random_member(B, [b]), random_permutation([c], C),"
         " random_select(D, [d], E), maybe(1), ignore(maybe), X = [A, B, C, D, E]",
         "[7,b,[c],d,[]]"),
        ("X is random(1) + truncate(random_float)", "0"),
        ("set_random(seed(3)), A is random(999999), set_random(seed(3)), B is random(999999),"
         " X is A - B", "0"),
        ("assert(f(1)), asserta(f(0)), assertz(f(2)), retract(f(1)), findall(N, f(N), X)", "[0,2]"),
        ("assert((g(N) :- N > 1)), g(2), clause(g(5), X)", "5>1"),
        ("assert((g :- fail)), retract((g :- X))", "fail"),
        ("clause(helper(a), X)", "atom(a)"),
        ("dynamic(h/1), \\+ h(_), retractall(k(_)), \\+ k(_), X = yes", "yes"),
        ("assert(m), abolish(m/0), \\+ current_predicate(m/0), current_predicate(helper/X)", "1"),
        ("nb_setval(k, 1), b_getval(k, A), b_setval(k, 2), nb_getval(k, B), X = A-B", "1-2"),
        ("flag(n, O, O + 5), flag(n, A, A), gensym(s, B), X = A-B", "5-s1"),
        ("G = member(X), call(G, [a])", "a"),
        ("G = (member(X, [1, 2]), X > 1), G", "2"),
        ("not(member(a, [b])), once(member(X, [1, 2])), forall(member(N, [1]), N > 0)", "1"),
        ("( member(X, [1, 2]), call(!), X > 1 *-> true ; X = no )", "2"),
        ("bagof(N, member(N-K, [1-a, 2-b, 3-a]), L), X = K-L", "a-[1,3]"),
        ("setof(N, K^member(N-K, [2-a, 1-b]), X)", "[1,2]"),
        ("aggregate_all(count, member(_, [a, b]), A), aggregate_all(sum(N), member(N, [1, 2]), B),"
         " aggregate_all(max(N, w), member(N, [1, 2]), C), aggregate_all(set(N), member(N, [b, a]),"
         " D), X = [A, B, C, D]", "[2,3,max(2,w),[a,b]]"),
        ("maplist([A, B]>>(B is A * 2), [1, 2], X)", "[2,4]"),
        ("foldl(plus, [1, 2], 0, A), include(helper, [a, 1], B), apply(succ, [1, C]), X = A-B-C",
         "3-[a]-2"),
        ("aggregate(count, N^member(N-K, [1-a, 2-a]), C), "
         "aggregate_all(sum(N), N, member(N, [2, 2]), S), X = K-C-S", "a-2-2"),
        ("findall(N, limit(2, offset(1, distinct(N, "
         "order_by([desc(N)], member(N, [1, 3, 2, 3, 4]))))), X)", "[3,2]"),
        ("foreach(member(N, [1, 2]), dif(A, N)), A = 3, findnsols(1, B, member(B, [a, b]), X)",
         "[a]"),
        ("list_to_heap([2-b], A), add_to_heap(A, 1, a, B), get_from_heap(B, _, a, C),"
         " heap_to_list(C, X)", "[2-b]"),
        ("rb_new(A), rb_insert(A, k, v, B), rb_lookup(k, X, B)", "v"),
        ("vertices_edges_to_ugraph([], [a-b], G), reachable(a, G, X)", "[a,b]"),
        ("assertion(true), must_be(integer, 1), concat_atom([a, b], A), string_to_atom(X, A)",
         "ab"),
        ("writef('%w~%d', [a, 1]), ansi_format([bold], '~a', [b]), X = c", "a~1bc"),
        ("\\+ nb_current(k, _), nb_setval(k, 1), nb_current(k, X)", "1"),
        ("predsort(compare, [b, a, b], X)", "[a,b]"),
        ("phrase(greeting(X), [hello, you])", "you"),
        ("catch(throw(ball), X, true)", "ball"),
        ("catch(nothing(1), error(X, _), true)", "existence_error(procedure,nothing/1)"),
        ("catch(atom_length(_, _), error(X, _), true)", "instantiation_error"),
        ("dif(A, a), member(A, [a, b]), X = A", "b"),
        ("list_to_assoc([a-1], A), put_assoc(b, A, 2, B), assoc_to_keys(B, X)", "[a,b]"),
        ("term_to_atom(T, 'a likes b'), T =.. X", "[likes,a,b]"),
        ("term_to_atom(a likes 'B', X)", "a likes 'B'"),
        ("atom_to_term('f(A)', _, [X=_]), term_string(f(x), \"f(x)\")", "A"),
        ("format(atom(X), '~w ~q ~a~t~12|~2f ~d~*c', [a likes b, 'A', z, 1.5, 3, 2, 0'!])",
         "a likes b 'A' z1.50 3!!"),
        ("read(A), get(B), get_char(C), get_single_char(D), X = [A, B, C, D]",
         "[end_of_file,-1,end_of_file,-1]"),
        ("lists:append([a], [b], A), user:helper(a), X = A", "[a,b]"),
        ("print('A'), writeq([b]), tab(1), put_char(c), write_canonical(1+2), nl(user_output),"
         " write(user_error, d), format('e'), flush_output, X = f", "'A'[b] c+(1,2)\ndef"),
        ("assert(at(1, 'B')), listing(at/2), X = ''", "at(1, 'B').\n"),
    ],
)  # fmt: skip
def test_ordinary_prolog_works(sandbox, goal, result):
    controller = f"""{HEADER}
    :- op(700, xfx, likes).
    :- style_check(-singleton).
    helper(A) :- atom(A).
    greeting(Name) --> [hello, Name].
    do(endGame) :- {goal}, write(X).
    """
    with Match(sandbox, CORRIDOR, controller) as match:
        game = match.play(1, record=True)
    assert (game.error, printed(game)) == (None, result)
