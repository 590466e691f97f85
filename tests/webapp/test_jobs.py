from datetime import timedelta

import pytest
from sqlalchemy import update

from plman.errors import InputError
from webapp.job_runner import JobRunner
from webapp.jobs import Lane, task
from webapp.models import Job, JobState, User, utc_now
from webapp.queues import MOST_TRIES


@pytest.fixture
def run(site, sandboxes):
    """run(function) starts it twice, runs it until it is no longer due, and returns its job."""

    def run(function):
        declared = task("test", Lane.SLOW)(function)
        with site.session.begin() as db:
            declared.start(db, None, number=1)
            declared.start(db, None, number=1)
        runner = JobRunner(site.installation, sandboxes, [declared])
        while runner.run_next():
            with site.session.begin() as db:
                db.execute(update(Job).values(due_at=utc_now() - timedelta(seconds=1)))
        with site.session() as db:
            return declared.job(db, number=1)

    return run


def test_a_job_that_is_started_twice_runs_once(run):
    calls = []
    assert run(lambda _run, number: calls.append(number)).state is JobState.DONE
    assert calls == [1]


def test_a_job_that_is_started_while_it_runs_runs_again(run, site):
    calls = []

    def restart_once(_run, number):
        calls.append(number)
        if len(calls) == 1:
            with site.session.begin() as db:
                task("test", Lane.SLOW)(restart_once).start(db, None, number=1)

    assert run(restart_once).state is JobState.DONE
    assert calls == [1, 1]


def test_a_job_keeps_its_place_until_it_has_had_its_turn(site, sandboxes):
    calls = []

    def start(*numbers):
        for number in numbers:
            with site.session.begin() as db:
                declared.start(db, None, number=number)

    @task("test", Lane.SLOW)
    def declared(_run, number):
        calls.append(number)
        if len(calls) == 1:
            start(number)

    start(1, 2, 3, 2, 1)
    runner = JobRunner(site.installation, sandboxes, [declared])
    while runner.run_next():
        pass
    assert calls == [1, 2, 3, 1]


@pytest.mark.parametrize(("error", "tries"), [(OSError, MOST_TRIES), (InputError, 1)])
def test_only_a_fault_of_the_system_is_retried(run, error, tries):
    def fail(_run, number):
        raise error("no")

    job = run(fail)
    assert (job.state, job.tries, job.fault) == (JobState.FAILED, tries, "no")


def test_only_an_administrator_sees_and_repeats_a_failed_job_of_the_site(run, site, teacher):
    def fail(_run, number):
        raise InputError("no such mailbox")

    retry = f"/courses/logic/staff/queue/jobs/{run(fail).id}/retry"
    assert "no such mailbox" not in teacher.get("/courses/logic/staff/queue").text
    assert teacher.post(retry).status_code == 404
    with site.session.begin() as db:
        db.execute(update(User).values(is_admin=True))
    assert "no such mailbox" in teacher.get("/courses/logic/staff/queue").text
    assert "In the queue" in teacher.post(retry, follow_redirects=True).text
