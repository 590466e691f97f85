"""The process that marks submissions: `python -m webapp.worker DATA_FOLDER`."""

import logging
import os
import sys
import time
from threading import Thread

from webapp.installation import Installation
from webapp.job_runner import JobRunner
from webapp.jobs import Lane
from webapp.marking import Marker
from webapp.sandboxes import Sandboxes
from webapp.tasks import TASKS

_SECONDS_BETWEEN_LOOKS = 0.05
_SECONDS_BETWEEN_JOBS = 0.25


def work(installation: Installation) -> None:
    """Until SIGTERM or SIGINT."""
    threads = max(2, os.cpu_count() or 1)
    sandboxes = Sandboxes(threads + len(Lane))
    Marker(installation, sandboxes).ring_overdue()
    for lane in Lane:
        runner = JobRunner(installation, sandboxes, [task for task in TASKS if task.lane is lane])
        Thread(target=_run_jobs, args=[runner], daemon=True).start()
    consumer = installation.queue.create_consumer(
        workers=threads, initial_delay=_SECONDS_BETWEEN_LOOKS, max_delay=_SECONDS_BETWEEN_LOOKS
    )
    consumer.run()


def _run_jobs(runner: JobRunner) -> None:
    runner.start_periodic()
    while True:
        if not runner.run_next():
            time.sleep(_SECONDS_BETWEEN_JOBS)


if __name__ == "__main__":
    logging.basicConfig(level=logging.WARNING)
    work(Installation(sys.argv[1]))
