import os
import subprocess
import sys
from datetime import timedelta

import pytest
from msgspec import structs
from sqlalchemy import event, select

from tests.webapp.marks.marked import give
from tests.webapp.sites import add_member, only_stage
from webapp import standing
from webapp.marks import leaderboard
from webapp.models import Member, Role, User, utc_now

PAGE = "/courses/logic/leaderboard"


@pytest.fixture
def remember(site):
    def remember():
        with site.session.begin() as db:
            leaderboard.remember_points.start(db, None)
        site.work()

    return remember


def points(site, viewer="ada"):
    with site.session() as db:
        member = db.scalar(select(Member).join(User).filter_by(login=viewer))
        return [
            p.points for p in sorted(leaderboard.shown_students(db, member), key=lambda p: p.id)
        ]


def test_remembered_points_give_way_to_new_work_new_rules_and_time(
    site, ada, remember, monkeypatch
):
    give(site, "ada", 5000)
    remember()
    give(site, "ada", 10_000)
    assert points(site) == [100]
    remember()
    ladder = only_stage(0, worth={0: 200}, closes=utc_now() + timedelta(hours=1))
    site.configure(ladder=structs.replace(ladder, unattempted_penalty_percent=25))
    assert points(site) == [200]
    remember()
    for module in (standing, leaderboard):
        monkeypatch.setattr(module, "utc_now", lambda: utc_now() + timedelta(hours=2))
    assert points(site) == [150]


def test_an_extension_moves_the_points_and_reads_no_submissions(site, ada, teacher, remember):
    give(site, "ada", 10_000)
    site.configure(ladder=only_stage(0, closes=utc_now() - timedelta(days=400)))
    remember()
    assert points(site) == [0]
    statements = []
    event.listen(
        site.installation.engine, "before_cursor_execute", lambda *a: statements.append(a[2])
    )
    until = (utc_now() + timedelta(days=1)).isoformat()
    form = {"stage": 0, "until": until, "ids": "ada", "reason": "A strike"}
    assert teacher.post("/courses/logic/staff/extensions", data=form).status_code == 302
    assert points(site) == [100]
    assert not [each for each in statements if "submissions" in each]
    remember()
    statements.clear()
    remember()
    assert not [each for each in statements if "INTO remembered_points" in each]


def test_the_first_request_after_a_start_reads_no_submissions(site, ada, remember):
    give(site, "ada", 10_000)
    remember()
    standing._known.cache_clear()
    statements = []
    event.listen(
        site.installation.engine, "before_cursor_execute", lambda *a: statements.append(a[2])
    )
    assert "0.100" in ada.get(PAGE).text
    assert not [each for each in statements if "submissions" in each]


def test_after_a_change_to_all_the_viewer_comes_first_and_the_worker_does_the_rest(
    site, remember, monkeypatch
):
    monkeypatch.setattr(leaderboard, "MOST_WORKED_OUT_IN_A_REQUEST", 1)
    for login in ("bob", "ada"):
        add_member(site.installation, "logic", login)
        give(site, login, 10_000)
    remember()
    site.configure(ladder=only_stage(0, worth={0: 200}))
    assert points(site) == [100, 200]
    remember()
    assert points(site) == [200, 200]


def test_no_view_of_it_shows_what_should_be_hidden(site, teacher, remember):
    ada, bob = (site.visitor(login, group="Lab") for login in ("ada", "bob"))
    for role in (Role.DROPPED, Role.STAND_IN, Role.ASSISTANT):
        add_member(site.installation, "logic", role.value, role, group="Lab")
        give(site, role.value, 7700)
    give(site, "ada", 10_000)
    remember()

    def everything():
        queries = ("", "?group=1", "?projector=1")
        return "".join(who.get(PAGE + query).text for who in (bob, teacher) for query in queries)

    assert [text for text in ("0.100", "0.077", "Ada") if text in everything()] == ["0.100"]
    ada.post("/courses/logic/visibility", data={"visibility": "hidden"})
    assert not [text for text in ("0.100", "0.050") if text in everything()]
    site.configure(leaderboard=False)
    assert bob.get(PAGE).status_code == 404


def test_a_worker_and_a_web_process_agree_on_whether_the_ladder_has_changed():
    program = """
from grading.course import Ladder
from webapp.marks.leaderboard import _ladder_key
from webapp.models import Course, CourseSettings
print([ban.value for ban in Ladder().stage(1).rules.bans])
print(_ladder_key(Course(settings=CourseSettings())).compile().params)
"""
    runs = (
        subprocess.check_output(
            [sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    orders, keys = zip(*map(bytes.splitlines, runs), strict=True)
    assert orders[0] != orders[1]
    assert keys[0] == keys[1]
