import pytest
from sqlalchemy import func, select

from tests.builders import maze as maze_text
from tests.webapp.authoring.authors import Author, hall
from tests.webapp.running.helpers import (
    STAFF,
    WHY,
    change_maze,
    confirm,
    errors,
    form_in,
    in_madrid,
    member_id,
    progress,
    settings,
)
from tests.webapp.sites import IDLE
from webapp import dealing
from webapp.models import Assignment, Maze
from webapp.running import exams

PAGE = f"{STAFF}/exams"
EASY = {"like": "1", "difficulty": "1", "minutes": "60"}


def set_exam(teacher, starts_in, page=None, **form):
    page = page or teacher.get(f"{PAGE}?change=6")
    return teacher.post(PAGE, data=form_in(page) | EASY | {"opens": in_madrid(starts_in)} | form)


def allow(teacher, **form):
    return teacher.post(f"{STAFF}/extensions", data={"stage": 6, "ids": "ada", **WHY, **form})


def clock(student):
    return student.get("/api/courses/logic/clock?stage=6").json


def private_mazes(site):
    with site.session() as db:
        return db.scalar(select(func.count(Maze.id)).filter_by(in_pool=False))


def test_mazes_are_made_beforehand_and_nothing_shows_until_it_opens(
    site, ada, teacher, monkeypatch
):
    monkeypatch.setattr(exams, "MAZES_AT_A_TIME", 1)
    bob = site.visitor("bob")
    set_exam(teacher, 30)
    site.work()
    assert private_mazes(site) == 2
    assert ada.deal(6, 1, 1) is None
    assert ada.get("/api/mazes").json == []
    assert clock(ada)["state"] == "early"
    set_exam(teacher, -1)
    monkeypatch.setattr(dealing, "generate", lambda *_: pytest.fail("It was prepared"))
    mazes = [student.deal(6, 1, 1) for student in (ada, bob)]
    with site.session() as db:
        assert len({db.get(Assignment, maze).version.text for maze in mazes}) == 2
    bench = ada.get(f"/mazes/{mazes[0]}").text
    assert ("Time left" in bench, "Hint 1" in bench) == (True, False)
    ada.hand_in(mazes[0], IDLE)
    assert "<b>2</b>have begun" in (page := teacher.get(PAGE).text)
    assert "<b>1</b>have submitted" in page


def test_a_student_who_enrols_later_gets_a_maze_too(site, teacher):
    set_exam(teacher, 30)
    site.work()
    site.visitor("bob")
    with site.session.begin() as db:
        exams.look_for_exams.start(db, None)
    site.work()
    assert private_mazes(site) == 1


def test_an_exam_that_is_put_off_is_hidden_again(site, ada, teacher):
    set_exam(teacher, -1)
    maze = ada.deal(6, 1, 1)
    review = set_exam(teacher, 600)
    assert "will get the same maze back: 1" in review.text
    confirm(teacher, review, "exams")
    assert ada.get(f"/mazes/{maze}").status_code == 404
    assert ada.ask(maze, "steer", actions=[]).status_code == 404
    assert f"/mazes/{maze}" not in ada.get("/courses/logic").text
    assert ada.get("/api/mazes").json == []


def test_extra_time_keeps_it_open_for_one_student(site, ada, teacher):
    set_exam(teacher, -30)
    bob = site.visitor("bob")
    mazes = ada.deal(6, 1, 1), bob.deal(6, 1, 1)
    allow(teacher, minutes="8")
    allow(teacher, minutes="8")
    set_exam(teacher, -70)
    assert (clock(ada)["state"], clock(bob)["state"]) == ("open", "over")
    assert ada.hand_in(mazes[0], IDLE).status_code == 202
    assert bob.hand_in(mazes[1], IDLE).status_code == 409


def test_a_sitting_is_the_only_time_it_opens_for_its_students(site, ada, teacher):
    set_exam(teacher, -1)
    allow(teacher, sitting=in_madrid(120))
    assert progress(site).rung(6, 1).state == "locked"
    allow(teacher, sitting=in_madrid(-5))
    assert ada.deal(6, 1, 1)
    assert "Ada" in errors(allow(teacher, sitting=in_madrid(120)))["sitting"]
    assert "must stay" in errors(set_exam(teacher, -1, remove="1"))["difficulty"]


def test_the_audit_log_calls_an_exam_by_its_name(ada, teacher):
    set_exam(teacher, 30)
    allow(teacher, sitting=in_madrid(120))
    assert "sitting of stage 6 · Exam to" in teacher.get("/courses/logic/staff/audit").text


def test_a_removed_exam_leaves_no_sitting_to_the_next(site, ada, teacher):
    set_exam(teacher, 30)
    allow(teacher, sitting=in_madrid(120))
    set_exam(teacher, 30, remove="1")
    set_exam(teacher, -1)
    assert clock(ada)["state"] == "open"


def test_moving_an_exam_names_the_sittings_that_stay(ada, teacher):
    set_exam(teacher, 30)
    allow(teacher, sitting=in_madrid(120))
    assert "will not move with the exam: 1" in set_exam(teacher, 6000).text


def test_staff_who_try_an_exam_do_not_keep_it_from_being_removed(site, teacher):
    set_exam(teacher, -1)
    maze = teacher.deal(6, 1, 1)
    teacher.submit(maze, IDLE)
    set_exam(teacher, -1, remove="1")
    assert not any(stage.exam for stage in settings(site).ladder.stages)
    assert teacher.get(f"/mazes/{maze}").status_code == 404


def test_an_exam_stays_off_the_leaderboard(site, ada, teacher):
    set_exam(teacher, -1, points="1.234")
    change_maze(teacher, ada.deal(6, 1, 1), "override", mark="10")
    assert progress(site).points == 1234
    assert "1.234" not in ada.get("/courses/logic/leaderboard").text


def test_a_stale_form_neither_replaces_nor_repeats_an_exam(site, teacher):
    blank = teacher.get(PAGE)
    set_exam(teacher, 30, blank)
    assert "Someone else" in errors(set_exam(teacher, 30, blank))["opens"]
    set_exam(teacher, 900, teacher.get(f"{PAGE}?new=1"))
    assert [stage.number for stage in settings(site).ladder.stages if stage.exam] == [6, 7]


def test_an_exam_on_the_teachers_maze_is_dealt_there_and_nowhere_else(site, ada, teacher):
    author = Author(teacher)
    own = author.add(hall(3))
    author.add(maze_text("#@.#", init="fail"), "broken.pl")
    assert "errors" in errors(set_exam(teacher, 30, maze="broken"))["maze"]
    assert "Pick one" in errors(set_exam(teacher, 30, maze="lawn"))["maze"]
    set_exam(teacher, 30, maze="hall")
    assert ada.deal(6, 1, 1) is None
    author.save(own, hall(4))
    author.post(f"{own}/publish", stage=0, position=1)
    author.save(own, hall(5))
    set_exam(teacher, -1)
    assert "An exam is set on it" in author.page(own)
    dealt = ada.deal(6, 1, 1), site.visitor("bob").deal(6, 1, 1), ada.deal()
    assert change_maze(teacher, dealt[0], "deal").status_code == 302
    with site.session() as db:
        texts = [each.version.text for each in db.scalars(select(Assignment).order_by("id"))]
    assert [text == hall(4) for text in texts] == [True, True, False, False]


def test_an_absentee_is_given_a_mark(site, ada, teacher):
    set_exam(teacher, -1)
    set_exam(teacher, -90)
    page = f"{STAFF}/students/{member_id(site, 'ada')}"
    assert "maze 6-1, which was never dealt" in teacher.get(page).text
    form = {"stage": 6, "slot": 1, "difficulty": 1, **WHY}
    assert errors(teacher.post(f"{page}/mazes", data=form | {"mark": "11"})).keys() == {"mark"}
    assert not progress(site).works()
    for mark in ("5", "7,5"):
        teacher.post(f"{page}/mazes", data=form | {"mark": mark})
    assert (progress(site).points, len(progress(site).works())) == (1500, 1)
    assert "Set the mark of maze 6-1 to 7.5<" in teacher.get(page).text
