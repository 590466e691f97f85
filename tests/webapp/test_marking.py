"""A fault of the system or of the maze is never a student's zero."""

from datetime import timedelta

import pytest
from sqlalchemy import update

from grading.course import PRESETS
from grading.grader import grade
from plman.errors import SandboxError
from tests.webapp.sites import RIGHT
from webapp import assessing, marking
from webapp.models import Grading, MazeVersion, Role, utc_now


@pytest.fixture
def fail(monkeypatch):
    """fail(errors) makes the next gradings raise these, and returns the list of all calls."""

    def fail(errors):
        calls = []

        def flaky(*arguments, **options):
            calls.append(arguments)
            if errors:
                raise errors.pop()
            return grade(*arguments, **options)

        monkeypatch.setattr(assessing, "grade", flaky)
        return calls

    return fail


def test_a_sandbox_fault_is_retried(ada, fail):
    fail([SandboxError("lost")] * (marking.MOST_TRIES - 1))
    assert ada.submit(ada.deal(), RIGHT)["mark"] == 10_000


def test_a_lasting_fault_goes_to_staff_who_can_mark_it_again(site, ada, fail):
    fail([SandboxError("out of order")] * marking.MOST_TRIES)
    status = ada.submit(ada.deal(), RIGHT)
    assert (status["state"], "mark" in status) == ("failed", False)
    teacher = site.visitor("teacher", role=Role.TEACHER)
    assert "out of order" in teacher.get("/courses/logic/staff").text
    teacher.post("/courses/logic/staff/retry")
    site.work()
    assert ada.get(status["url"]).json["mark"] == 10_000


def test_a_broken_maze_is_not_retried_and_charges_no_attempt(site, ada, fail):
    site.configure(ladder=PRESETS["alicante"])
    maze, calls = ada.deal(), fail([])
    with site.session.begin() as db:
        db.execute(update(MazeVersion).values(text="map("))
    assert (ada.submit(maze, RIGHT)["state"], len(calls)) == ("failed", 1)
    assert ada.hand_in(maze, RIGHT + "% again").status_code == 202


def test_a_lost_message_is_rung_again_and_a_repeated_one_marks_once(site, ada, fail):
    calls, url = fail([]), ada.hand_in(ada.deal(), RIGHT).json["url"]
    site.installation.queue.flush()
    site.marker.ring_overdue()
    site.marker.ring_overdue()
    site.work()
    assert (ada.get(url).json["mark"], len(calls)) == (10_000, 1)


def test_the_job_of_a_killed_worker_is_taken_when_its_lease_ends(site, ada, fail, monkeypatch):
    fail([SystemExit()])
    url = ada.hand_in(ada.deal(), RIGHT).json["url"]
    with pytest.raises(SystemExit):
        site.work()
    site.marker.ring_overdue()
    site.work()
    assert ada.get(url).json["state"] == "waiting"
    monkeypatch.setattr(marking, "utc_now", lambda: utc_now() + marking.LEASE + timedelta(0, 1))
    site.marker.ring_overdue()
    site.work()
    with site.session() as db:
        assert (db.get(Grading, 1).mark, db.get(Grading, 1).tries) == (10_000, 2)
