from tests.webapp.sites import solution
from webapp.models import Submission


def test_a_full_mark_keeps_the_number_of_clauses_without_directives(site, ada):
    maze, sizes = ada.deal(), []
    for more in ("", ":- true.\n?- true.\nspare(1).\nspare(X) :- X > 1.\n"):
        status = ada.submit(maze, solution(site.installation, maze) + more)
        with site.session() as db:
            sizes.append(db.get(Submission, status["id"]).grading.clauses)
    assert sizes == [1, 3]
