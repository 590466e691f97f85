"""What the LMS's gradebook ends up holding."""

import socket
from datetime import timedelta

import pytest
from flask import redirect
from msgspec import structs
from sqlalchemy import update

from tests.webapp.lti.mock_platform import AGS, INSTRUCTOR, person
from tests.webapp.marks.marked import give, set_mark
from tests.webapp.sites import IDLE, RIGHT, only_stage
from webapp import standing
from webapp.lti import platforms
from webapp.models import Grading, GradingState, LmsSeat, Platform, Role, utc_now

PAGE = "/courses/logic/staff/lms"
MOST = 10


@pytest.fixture
def eve(lms):
    return lms.launch(person("e", student_id="eve"))


def retries_fall_due(site):
    with site.session.begin() as db:
        db.execute(update(LmsSeat).values(retry_at=utc_now()))


def test_the_lms_gets_the_best_score_and_no_zero_for_work_not_begun(lms, eve):
    maze = eve.deal()
    lms.sync()
    assert lms.scores == []
    eve.submit(maze, RIGHT)
    assert lms.sync() == {"e": (0.1, MOST)}
    eve.submit(maze, IDLE)
    assert lms.sync() == {"e": (0.1, MOST)}
    assert len(lms.scores) == 1


def test_a_zero_is_sent_only_once_it_is_earned(site, lms, eve):
    give(site, "eve", None)
    assert lms.sync() == {}
    give(site, "eve", 0)
    assert lms.sync() == {"e": (0, MOST)}


def test_it_follows_an_override_its_undoing_and_a_regrade(site, lms, eve):
    maze = give(site, "eve")
    set_mark(site, maze, 5000)
    assert lms.sync() == {"e": (0.05, MOST)}
    set_mark(site, maze, None)
    assert lms.sync() == {}
    give(site, "eve", 8000)
    assert lms.sync() == {"e": (0.08, MOST)}
    with site.session.begin() as db:
        db.add(Grading(submission_id=1, state=GradingState.DONE, mark=9000))
        standing.touch(db, range(1, 9))
    assert lms.sync() == {"e": (0.09, MOST)}


def test_it_follows_a_deadline_that_passes_with_nothing_else_happening(site, lms, eve, monkeypatch):
    ladder = only_stage(0, closes=utc_now() + timedelta(hours=1))
    site.configure(ladder=structs.replace(ladder, unattempted_penalty_percent=25))
    lms.launch(person("idle", student_id="idle"))
    give(site, "eve", 10_000)
    assert lms.sync() == {"e": (0.1, 0.5)}
    monkeypatch.setattr(standing, "utc_now", lambda: utc_now() + timedelta(hours=2))
    assert lms.sync() == {"e": (0.075, 0.5)}


def test_the_teacher_sets_the_maximum(site, lms, eve, teacher):
    give(site, "eve", 10_000)
    lms.sync()
    assert teacher.post(f"{PAGE}/1", data={"action": "save", "out_of": "0"}).status_code == 422
    teacher.post(f"{PAGE}/1", data={"action": "save", "out_of": "9,5"})
    assert lms.sync() == {"e": (0.1, 9.5)}
    assert "out of 9.5" in teacher.get(PAGE).text


@pytest.mark.parametrize(
    ("trouble", "shown"),
    [
        (lambda _score: ("<b>Down</b>", 503), "&lt;b&gt;Down"),
        (lambda _score: redirect("/keys"), "TooManyRedirects"),
        (lambda _score: "<html>Log in", "JSONDecodeError"),
    ],
)
def test_a_failure_is_shown_and_retried_with_the_newest_mark(
    site, lms, eve, teacher, trouble, shown
):
    give(site, "eve", 5000)
    lms.trouble = trouble
    assert lms.sync() == {}
    assert shown in teacher.get(PAGE).text
    assert "could not be sent to the LMS: 1" in teacher.get("/courses/logic/staff").text
    lms.trouble = lambda _score: None
    give(site, "eve", 9000)
    assert lms.sync() == {}
    retries_fall_due(site)
    assert lms.sync() == {"e": (0.09, MOST)}
    assert shown not in teacher.get(PAGE).text


def test_a_platform_that_never_answers_is_given_up_on(site, lms, eve, teacher, monkeypatch):
    monkeypatch.setattr(platforms, "SECONDS_TO_ANSWER", 0.05)
    give(site, "eve", 5000)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        with site.session.begin() as db:
            db.get(Platform, 1).token_url = f"http://127.0.0.1:{silent.getsockname()[1]}"
        assert lms.sync() == {}
    assert "ReadTimeout" in teacher.get(PAGE).text


def test_a_mark_that_arrived_without_an_answer_is_put_right(site, lms, eve):
    maze = give(site, "eve", 5000)
    lms.sync()
    lms.trouble = lambda score: lms.scores.append(score) or ("Gateway time-out", 504)
    set_mark(site, maze, 10_000)
    lms.sync()
    assert lms.marks() == {"e": (0.1, MOST)}
    lms.trouble = lambda _score: None
    set_mark(site, maze, None)
    retries_fall_due(site)
    assert lms.sync() == {"e": (0.05, MOST)}


def test_students_whom_the_lms_refuses_hold_nobody_up(site, lms):
    for subject in "abcde":
        lms.launch(person(subject, student_id=subject))
        give(site, subject, 10_000)
    lms.trouble = lambda score: score["userId"] != "e" and ("Not enrolled", 422)
    assert lms.sync() == {}
    retries_fall_due(site)
    assert lms.sync() == {"e": (0.1, MOST)}


def test_marks_move_to_another_activity_only_when_a_teacher_says_so(site, lms, eve, teacher):
    give(site, "eve", 10_000)
    lms.sync()
    lms.launch(person("e") | lms.activity("2"))
    lms.launch(person("prof", INSTRUCTOR) | lms.activity("2"), teacher)
    assert lms.sync("2") == {}
    teacher.post("/lti/link")
    assert lms.sync("2") == {"e": (0.1, MOST)}


def test_sending_again_and_who_is_left_out(site, lms, eve, ada, teacher):
    lms.launch(person("gone", student_id="gone"))
    for login in ("eve", "ada", "gone"):
        give(site, login, 10_000)
    with site.session.begin() as db:
        db.get(LmsSeat, 2).member.role = Role.DROPPED
    lms.sync()
    teacher.post(f"{PAGE}/1", data={"action": "send"})
    site.work()
    assert [score["userId"] for score in lms.scores] == ["e", "e"]
    assert "Ada Surname" in teacher.get(PAGE).text.partition("cannot be sent yet: 1")[2]


def test_an_activity_without_a_column_says_so_until_it_has_one(site, unlinked, teacher):
    ungraded = person("prof", INSTRUCTOR) | {f"{AGS}claim/endpoint": None}
    unlinked.launch(ungraded, teacher).post("/lti/link", data={"course": "logic", "enrols": "on"})
    assert "No marks are sent" in teacher.get(PAGE).text
    unlinked.launch(person("e", student_id="eve"))
    give(site, "eve", 10_000)
    assert unlinked.sync() == {"e": (0.1, MOST)}
