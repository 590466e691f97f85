import pytest
from sqlalchemy import event

from tests.webapp.running.helpers import (
    STAFF,
    WHY,
    errors,
    in_madrid,
    in_minutes,
    member_id,
    progress,
)
from tests.webapp.sites import IDLE, RIGHT, add_member, only_stage
from webapp.models import Course, utc_now
from webapp.standing import students_of


def extend(teacher, **form):
    return teacher.post(f"{STAFF}/extensions", data={"stage": 0, **WHY, **form})


def deadlines(site):
    with site.session() as db:
        students = students_of(db, db.get(Course, 1))
        return {student.user.login: student.ladder.stage(0).closes for student in students}


@pytest.fixture
def closed(site):
    site.configure(ladder=only_stage(0, closes=(closes := in_minutes(-60))))
    return closes


def test_groups_picks_and_pasted_ids_are_extended_at_once(site, teacher, closed):
    for login, group in (("a", "A"), ("b", "A"), ("c", "B"), ("007x", "B"), ("e", "B"), ("f", "B")):
        add_member(site.installation, "logic", login, group=group)
    form = {"group": 1, "student": member_id(site, "c"), "ids": "\ufeff7X;\r\n\u00a0E,\te"}
    assert extend(teacher, until=in_madrid(90), **form).status_code == 302
    assert [login for login, closes in deadlines(site).items() if closes == closed] == ["f"]
    assert teacher.get(f"{STAFF}/extensions").text.count("Extended until") == 5


def test_one_unknown_id_extends_nobody(site, ada, teacher, closed):
    answer = extend(teacher, until=in_madrid(90), ids="ada bob")
    assert errors(answer) == {"ids": "No student here has these ids: bob"}
    assert deadlines(site) == {"ada": closed}


def test_an_extension_makes_late_work_count_and_shows_to_its_student(site, ada, teacher, closed):
    assert ada.submit(ada.deal(), RIGHT)["late"]
    assert progress(site).points == 0
    extend(teacher, until=in_madrid(90), ids="ada")
    assert progress(site).points == 100
    page = ada.get("/courses/logic").text
    assert "Extended" in page
    assert "Closed" not in page
    student = f"{STAFF}/students/{member_id(site, 'ada')}"
    assert "It takes away 0.100 points." in teacher.get(student).text
    teacher.post(f"{student}/withdraw", data={"stage": 0, **WHY})
    assert progress(site).points == 0


def test_a_shorter_extension_or_a_later_deadline_takes_nothing_away(site, ada, teacher, closed):
    extend(teacher, until=in_madrid(900), ids="ada")
    longer = deadlines(site)
    extend(teacher, until=in_madrid(90), ids="ada")
    assert deadlines(site) == longer
    assert "no later" in errors(extend(teacher, until=in_madrid(-90), ids="ada"))["until"]
    for later in (in_minutes(9000), None):
        site.configure(ladder=only_stage(0, closes=later))
        assert deadlines(site) == {"ada": later}


def test_the_time_of_receipt_counts_and_late_work_replaces_nothing(site, ada):
    maze = ada.deal()
    ada.hand_in(maze, RIGHT)
    site.configure(ladder=only_stage(0, closes=utc_now()))
    assert ada.submit(maze, IDLE)["late"]
    assert progress(site).points == 100


def test_a_class_with_extensions_is_read_in_one_query(site, teacher, closed):
    for login in "abc":
        add_member(site.installation, "logic", login)
    extend(teacher, minutes="30", ids="a b c")
    with site.session() as db:
        course, queries = db.get(Course, 1), []
        event.listen(db, "do_orm_execute", queries.append)
        assert all(s.ladder.stage(0).closes > closed for s in students_of(db, course))
    assert len(queries) == 1
