import random

import pytest

from grading.copying.handouts import handouts
from grading.copying.ranking import HARDLY_CHANCE, Comparison, Program
from grading.copying.shapes import Shape, shapes_of
from plman.clauses import read_clauses
from tests.copied import DISGUISED, ORIGINAL, UNRELATED


@pytest.fixture
def shapes(sandbox):
    return lambda *texts: [shapes_of(clauses) for clauses in read_clauses(sandbox, texts)]


@pytest.fixture
def ranked(shapes):
    def ranked(*texts, authors=None, tasks=None):
        each = range(len(texts))
        programs = list(map(Program, authors or each, tasks or each, shapes(*texts)))
        return Comparison(programs, [s for given in shapes(*handouts()) for s in given]).ranked()

    return ranked


def keys(shapes):
    return {shape.key for shape in shapes if shape.size}


def test_a_disguise_changes_no_shape(shapes):
    original, copy = shapes(ORIGINAL, DISGUISED)
    assert keys(original) <= keys(copy)
    assert len(keys(original)) == 11


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("do(move(up)) :- see(normal, up, a).", "do(move(up)) :- see(normal, up, b)."),
        ("do(move(up)) :- see(normal, up, a).", "do(move(up)) :- see(normal, left, a)."),
        ("do(get(up)) :- havingObject.", "do(use(up)) :- havingObject."),
        ("do(get(up)) :- havingObject.", "do(get(up)) :- \\+ havingObject."),
        ("do(move(A)) :- see(normal, A, B), B = x.", "do(move(B)) :- see(normal, A, B), A = x."),
        ("do(use(A)) :- see(list, A, [_, x|_]).", "do(use(A)) :- see(list, A, [x, _|_])."),
    ],
)
def test_what_a_clause_does_tells_it_apart(shapes, one, other):
    assert keys(shapes(one)[0]).isdisjoint(keys(shapes(other)[0]))


def test_the_two_dialects_are_alike(shapes):
    new, old = shapes("do(get(D)) :- see(normal, D, k).", "r :- see(normal,D,k), doAction(get(D)).")
    assert keys(new) == keys(old)


def test_only_the_copy_ranks_even_on_another_maze_and_padded(ranked):
    padding = "".join(f"do(use(up)) :- see(list, up, L), nth1({n}, L, q).\n" for n in range(99))
    (pair,) = ranked(ORIGINAL, UNRELATED, padding + DISGUISED)
    assert (pair.first, pair.second, pair.share) == (0, 2, 1)
    assert pair.strength > HARDLY_CHANCE


def test_syntax_errors_do_not_hide_a_copy(ranked):
    (pair,) = ranked(ORIGINAL, ORIGINAL.replace("Gap < 4.", "Gap < 4").replace("'O'", "'O"))
    assert pair.share > 0.8


def test_tiny_programs_and_handouts_do_not_rank(ranked):
    tiny = "do(move(left)) :- see(normal, left, ' ').\ndo(get(up)) :- see(normal, up, z).\n"
    given = "\n".join(handouts())
    assert ranked(tiny, tiny, given + tiny, given + tiny) == []


def test_a_hints_code_is_handed_out():
    hint = "Try `see/3`, as in `do(get(up)) :- see(normal, up, q).`"
    assert set(handouts([hint])) - set(handouts()) == {"do(get(up)) :- see(normal, up, q)."}


def test_what_much_of_the_class_has_does_not_rank(ranked):
    assert ranked(*[ORIGINAL] * 12, *[UNRELATED] * 12) == []


def test_what_a_maze_forces_counts_less_than_a_ring_across_mazes(ranked):
    texts = [ORIGINAL] * 10 + ["a."] * 190
    assert ranked(*texts, tasks=["castle"] * 10 + ["lawn"] * 190) == []
    assert {n for pair in ranked(*texts) for n in (pair.first, pair.second)} == set(range(10))


def test_reusing_ones_own_code_neither_ranks_nor_hides_a_copy(ranked):
    (pair,) = ranked(*[ORIGINAL] * 20, DISGUISED, authors=[1] * 20 + [2])
    assert (pair.second, pair.share) == (20, 1)


def test_the_pairs_looked_at_grow_with_the_class_and_not_its_square(monkeypatch):
    chance, looked_at, likeness = random.Random(1), [], Comparison.likeness
    monkeypatch.setattr(Comparison, "likeness", lambda *at: looked_at.append(1) or likeness(*at))
    programs = [
        Program(n, 0, [Shape(key, 3, 0, 0) for key in chance.sample(range(2000), 20)])
        for n in range(1000)
    ]
    (pair,) = Comparison([*programs, Program(-1, 0, programs[900].shapes)]).ranked()
    assert (pair.first, pair.second) == (900, 1000)
    assert len(looked_at) <= 8 * len(programs)
