"""A worker's two processes: one for marking and quick jobs, and a niced one for slow jobs."""

import logging
import os
import socket
import time
from collections.abc import Callable
from datetime import timedelta
from threading import Event, Lock, Thread
from typing import Any

from sqlalchemy import delete, or_

from webapp.installation import Installation
from webapp.job_runner import JobRunner
from webapp.jobs import Lane
from webapp.marking import Marker
from webapp.models import Worker, utc_now
from webapp.queues import Queue
from webapp.repeating import repeating
from webapp.sandboxes import Sandboxes
from webapp.tasks import TASKS

_SECONDS_BETWEEN_LOOKS = {Marker: 0.04, JobRunner: 0.25}
_SECONDS_BETWEEN_SIGNS_OF_LIFE = 5
_SECONDS_AFTER_A_FAULT = 1
_SECONDS_TO_FINISH = 2
_QUICK_JOBS_AT_ONCE = 2
_FORGOTTEN_AFTER = timedelta(hours=1)

log = logging.getLogger(__name__)


def work(installation: Installation, lane: Lane, slots: int, stop: Event) -> None:
    """Until `stop` is set. `slots` is how many games it plays at once."""
    sandboxes = Sandboxes(slots)
    with sandboxes.borrow() as sandbox:
        sandbox.versions()  # A machine that cannot confine a game must take no work.
    jobs = JobRunner(installation, sandboxes, [task for task in TASKS if task.lane is lane])
    while not stop.is_set() and not _despite_faults(jobs.start_periodic, stop):
        pass
    if lane is Lane.SLOW:
        # One, since evolution seeds the process's random numbers.
        threads = _start(jobs, 1, stop)
    else:
        threads = _start(Marker(installation, sandboxes), slots, stop)
        threads += _start(jobs, _QUICK_JOBS_AT_ONCE, stop)

    def sign(*, alive: bool = True) -> None:
        host, pid, now = socket.gethostname(), os.getpid(), utc_now()
        own = (Worker.host == host) & (Worker.pid == pid)
        with installation.session.begin() as db:
            db.execute(delete(Worker).where(or_(own, Worker.seen_at < now - _FORGOTTEN_AFTER)))
            if alive:
                db.add(Worker(host=host, pid=pid, marks=lane is Lane.QUICK, seen_at=now))

    _despite_faults(sign, stop)
    with repeating(sign, _SECONDS_BETWEEN_SIGNS_OF_LIFE):
        stop.wait()
    deadline = time.monotonic() + _SECONDS_TO_FINISH
    for thread in threads:
        thread.join(max(0, deadline - time.monotonic()))
    _despite_faults(lambda: sign(alive=False), stop)


def _start(queue: Queue[Any], count: int, stop: Event) -> list[Thread]:
    looking = Lock()  # One idle thread polls for them all.

    def run_one() -> None:
        row = None
        with looking:
            while not stop.is_set() and not (row := queue.take()):
                stop.wait(_SECONDS_BETWEEN_LOOKS[type(queue)])
        if row:
            queue.run(row)

    def run_all() -> None:
        while not stop.is_set():
            _despite_faults(run_one, stop)

    threads = [Thread(target=run_all, daemon=True) for _ in range(count)]
    for thread in threads:
        thread.start()
    return threads


def _despite_faults(action: Callable[[], None], stop: Event) -> bool:
    """Whether it succeeded."""
    try:
        action()
    except Exception:
        log.exception("the worker goes on after a fault")
        stop.wait(_SECONDS_AFTER_A_FAULT)
        return False
    return True
