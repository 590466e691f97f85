"""A fault of the system or of the maze is never a student's zero."""

import time
from contextlib import suppress
from datetime import timedelta

import pytest
from sqlalchemy import update
from sqlalchemy.exc import OperationalError

from grading.course import PRESETS
from grading.grader import grade
from plman.errors import SandboxError
from tests.webapp.sites import RIGHT
from webapp import assessing
from webapp.marking import Marker
from webapp.models import Grading, MazeVersion, Role, utc_now
from webapp.queues import MOST_STOPS, MOST_TRIES


class Killed(BaseException):
    """Ends a worker's try with no chance to tidy up."""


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


def after_every_wait(site, status):
    """Work on, as if each pause and each lease had run out, until the submission has its end."""
    past = utc_now() - timedelta(seconds=1)
    while status()["state"] == "waiting":
        with site.session.begin() as db:
            db.execute(update(Grading).values(due_at=past))
            db.execute(update(Grading).where(Grading.lease.is_not(None)).values(leased_until=past))
        with suppress(Killed):
            site.work()
    return status()


@pytest.fixture
def hand_in(site, ada):
    url = ada.hand_in(ada.deal(), RIGHT).json["url"]
    return lambda: after_every_wait(site, lambda: ada.get(url).json)


def test_kills_and_outages_do_not_use_up_a_submissions_tries(hand_in, fail):
    outage = OperationalError("", (), Exception("disk is full"))
    fail([SandboxError("killed"), Killed(), outage] * 6 + [KeyError()] * (MOST_TRIES - 1))
    assert hand_in()["mark"] == 10_000


@pytest.mark.parametrize(
    ("errors", "shown"),
    [
        ([KeyError("out of order")] * MOST_TRIES, "out of order"),
        ([SandboxError("out of order")] * MOST_STOPS, "out of order"),
        ([Killed()] * MOST_STOPS, "kept being stopped"),
    ],
)
def test_a_lasting_fault_goes_to_staff_who_can_mark_it_again(
    site, hand_in, teacher, fail, errors, shown
):
    fail(list(errors))
    status = hand_in()
    assert (status["state"], "mark" in status) == ("failed", False)
    assert "could not be marked: 1" in teacher.get("/courses/logic/staff").text
    assert shown in teacher.get("/courses/logic/staff/queue").text
    outsider = site.visitor("outsider", role=Role.ASSISTANT, group="B")
    outsider.post("/courses/logic/staff/queue/retry")
    assert shown not in outsider.get("/courses/logic/staff/queue").text
    assert hand_in()["state"] == "failed"
    teacher.post("/courses/logic/staff/queue/retry")
    assert hand_in()["mark"] == 10_000


def test_a_broken_maze_is_not_retried_and_charges_no_attempt(site, ada, fail):
    site.configure(ladder=PRESETS["alicante"])
    maze, calls = ada.deal(), fail([])
    with site.session.begin() as db:
        db.execute(update(MazeVersion).values(text="map("))
    assert (ada.submit(maze, RIGHT)["state"], len(calls)) == ("failed", 1)
    assert ada.hand_in(maze, RIGHT + "% again").status_code == 202


def test_a_worker_that_has_lost_its_lease_cannot_write_a_result(site, ada, fail):
    url = ada.hand_in(ada.deal(), RIGHT).json["url"]
    late = site.marker.take()
    with site.session.begin() as db:
        db.execute(update(Grading).values(leased_until=utc_now() - timedelta(seconds=1)))
    heir = site.marker.take()
    site.marker.run(late)
    assert ada.get(url).json["state"] == "waiting"
    site.marker.run(heir)
    fail([SandboxError("late")])
    site.marker.run(late)
    with site.session() as db:
        assert (db.get(Grading, heir.id).mark, db.get(Grading, heir.id).fault) == (10_000, None)


def test_a_lease_is_renewed_while_the_work_goes_on(site, ada, monkeypatch):
    ada.hand_in(ada.deal(), RIGHT)
    taken = site.marker.take()

    def until_renewed(*arguments, **options):
        while True:
            with site.session() as db:
                if db.get(Grading, taken.id).leased_until > taken.leased_until:
                    return grade(*arguments, **options)
            time.sleep(0.1)

    monkeypatch.setattr(assessing, "grade", until_renewed)
    site.marker.run(taken)
    with site.session() as db:
        assert db.get(Grading, taken.id).mark == 10_000


def test_students_take_turns_however_many_one_hands_in(site, ada, monkeypatch):
    monkeypatch.setattr(Marker, "lease", timedelta(hours=1))
    for student, count in ((ada, 3), (site.visitor("bob"), 1), (site.visitor("eve"), 1)):
        maze = student.deal()
        for number in range(count):
            status = student.hand_in(maze, f"{RIGHT}% {number}").json
    assert status["ask_again_in"] == 0.1  # Two students are ahead of the last.
    first, second = site.marker.take(), site.marker.take()
    site.marker.run(first)
    order = [first, second, site.marker.take(), site.marker.take()]
    assert [grading.submission_id for grading in order] == [1, 4, 5, 2]
    assert site.marker.take() is None
