import pytest

from plman.clauses import UNREADABLE, read_clauses


def read(sandbox, text):
    (clauses,) = read_clauses(sandbox, [text])
    return [(text[clause.start : clause.end], clause.tree) for clause in clauses]


def test_a_clause_is_a_tree_with_its_place(sandbox):
    clause = "p(X, [a, 1.5|Y]) :- (q('ñ'), r), X = \"s\", Y"
    goals = [",", ["q", "ñ"], "r", ["=", 0, "s"], 1]
    assert read(sandbox, f"% 🙂\n{clause}.\n") == [
        (clause, [":-", ["p", 0, ["[|]", "a", "1.5", 1]], goals])
    ]


def test_nothing_is_run_and_operators_stay_in_their_program(sandbox):
    first, second = read_clauses(
        sandbox, [":- op(700, xfx, likes). :- repeat, fail. a likes b.", "a likes b."]
    )
    assert first[1].tree == ["likes", "a", "b"]
    assert second[0].tree == [UNREADABLE, "a", "likes", "b"]


@pytest.mark.parametrize("broken", ["do(a) :- b", "do(a) :- write('b).", "do(a) :- /* b."])
def test_a_syntax_error_costs_no_other_clause(sandbox, broken):
    clauses = read(sandbox, f"first.\n% do(not) :- this.\n{broken}\ndo(c) :- d.\nlast.\n")
    assert [text for text, _ in clauses] == ["first", broken.rstrip("."), "do(c) :- d", "last"]


@pytest.mark.parametrize(
    "odd",
    ["a(_{k: 1}).", "[](a).", "f().", "X.", "a('\\xD800\\').", "{|a||b|}.", "- " * 9999 + "a."],
)
def test_odd_terms_leave_the_next_program_readable(sandbox, odd):
    assert read_clauses(sandbox, [odd, "next."])[1][0].tree == "next"
