from datetime import timedelta

import pytest

from tests.webapp.sites import IDLE, RIGHT
from webapp.models import Assignment
from webapp.working_time import work_histories


def wait(site, maze, minutes):
    """Move all that has happened on the maze into the past."""
    gap = timedelta(minutes=minutes)
    with site.session.begin() as db:
        assignment = db.get(Assignment, maze)
        assignment.dealt_at -= gap
        assignment.worked_at = assignment.worked_at and assignment.worked_at - gap
        for submission in assignment.submissions:
            submission.received_at -= gap


def minutes_of(site):
    with site.session() as db:
        return [[step.minutes for step in steps] for steps in work_histories(db).values()]


def test_a_night_between_two_drafts_counts_as_one_pause(site, ada):
    maze = ada.deal()
    for minutes in (4, 600, 7):
        wait(site, maze, minutes)
        ada.put(f"/api/mazes/{maze}/draft", json={"source": IDLE, "replaces": []})
    ada.submit(maze, IDLE)
    assert minutes_of(site) == [pytest.approx([21], abs=1)]


def test_work_elsewhere_goes_by_the_submissions_and_staff_do_not_count(site, ada, teacher):
    teacher.submit(teacher.deal(), RIGHT)
    maze = ada.deal()
    for minutes, source in ((25, IDLE), (600, RIGHT)):
        wait(site, maze, minutes)
        ada.submit(maze, source)
    assert minutes_of(site) == [pytest.approx([25, 85], abs=1)]
