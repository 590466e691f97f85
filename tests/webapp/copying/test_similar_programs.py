import re

import pytest
from bs4 import BeautifulSoup
from sqlalchemy import select

from tests.copied import DISGUISED, ORIGINAL, UNRELATED
from tests.webapp.sites import only_stage
from webapp.models import Grading, Member, Role, SimilarPair, Submission
from webapp.people.personal_data import erase

PAGE = "/courses/logic/staff/similar"


@pytest.fixture
def hand_in(site):
    site.configure(ladder=only_stage(1))

    def hand_in(login, source, **details):
        student = site.visitor(login, **details)
        maze = student.deal(1, 1, 1)
        student.submit(maze, source)
        return lambda again: student.submit(maze, again)

    return hand_in


def compared(site, teacher):
    """The addresses of the pairs."""
    teacher.post(PAGE)
    site.work()
    return listed(teacher)


def listed(viewer, **query):
    return re.findall(rf'{PAGE}/\d+(?=")', viewer.get(PAGE, query_string=query).text)


def marks(site):
    with site.session() as db:
        return db.execute(select(Grading.id, Grading.mark)).all()


def test_a_copy_is_shown_beside_its_source_and_no_mark_changes(site, teacher, hand_in):
    assert "not been compared" in teacher.get(PAGE).text
    for login, source in {"zoe": ORIGINAL, "eve": UNRELATED, "bob": DISGUISED}.items():
        hand_in(login, source)
    before = marks(site)
    (address,) = compared(site, teacher)
    assert marks(site) == before
    assert (listed(teacher, name="BOB"), listed(teacher, name="eve")) == ([address], [])
    assert listed(teacher, name="surname, zoé") == [address]

    page = BeautifulSoup(teacher.get(address).text, "html.parser")
    assert "Zoe Surname submitted this code first" in page.text
    for link in page.select("mark a"):
        assert page.select_one(link["href"]).a.text == link.text
    for link in page.select("mark a"):
        link.extract()
    assert [code.text for code in page.select("pre code")] == [ORIGINAL, DISGUISED]
    number = next(mark["id"][1:] for mark in page.select("mark") if mark.text.startswith("foe"))
    assert page.find(id=f"b{number}").text.startswith("malo(L, N) :- N < 4")
    assert "do(move(none))" in [common.text for common in page.select(".common")]


def test_an_author_who_submits_again_later_is_still_the_first(site, teacher, hand_in):
    again = hand_in("zoe", ORIGINAL)
    hand_in("bob", DISGUISED)
    again("% tidied\n" + ORIGINAL)
    page = teacher.get(*compared(site, teacher)).text
    assert "% tidied" in page
    assert "Zoe Surname submitted this code first" in page


def test_an_assistant_sees_a_pair_only_if_both_are_theirs(site, teacher, hand_in):
    for login, group in {"zoe": "A", "bob": "A", "eve": "B"}.items():
        hand_in(login, ORIGINAL, group=group)
    assistant = site.visitor("assistant", role=Role.ASSISTANT, group="A")
    addresses = compared(site, teacher)
    assert sorted(assistant.get(each).status_code for each in addresses) == [200, 404, 404]
    assert len(listed(assistant)) == 1
    assert "Eve" not in assistant.get(PAGE).text


def test_comparing_again_replaces_the_pairs_and_leaves_staff_out(site, teacher, hand_in):
    hand_in("zoe", ORIGINAL)
    hand_in("bob", ORIGINAL)
    hand_in("helper", ORIGINAL, role=Role.TEACHER)
    (old,), (new,) = compared(site, teacher), compared(site, teacher)
    assert (teacher.get(old).status_code, teacher.get(new).status_code) == (404, 200)
    with site.session() as db:
        assert len(db.scalars(select(SimilarPair)).all()) == 1


def test_erasing_a_student_takes_their_pairs_and_no_one_elses_work(site, teacher, hand_in):
    hand_in("zoe", ORIGINAL)
    hand_in("bob", DISGUISED)
    compared(site, teacher)
    with site.session.begin() as db:
        erase(db, db.get(Member, db.scalar(select(SimilarPair.second_member_id))))
    with site.session() as db:
        assert db.scalars(select(Submission.source)).all() == [ORIGINAL]
    assert listed(teacher) == []
