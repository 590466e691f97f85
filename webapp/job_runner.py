"""Runs background jobs. A job is leased while it runs, so a killed worker's is taken up again."""

import json
import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from threading import Event, Thread
from typing import Any

from sqlalchemy import ColumnElement, or_, select, update

from plman.errors import InputError, MazeError
from webapp.installation import Installation
from webapp.jobs import Run, Task
from webapp.models import Job, JobState, utc_now
from webapp.sandboxes import Sandboxes

MOST_TRIES = 4
LEASE = timedelta(seconds=30)
_SECONDS_BETWEEN_BEATS = 1
_SECONDS_BEFORE_A_RETRY = 4

log = logging.getLogger(__name__)


class JobRunner:
    def __init__(
        self, installation: Installation, sandboxes: Sandboxes, tasks: Iterable[Task]
    ) -> None:
        self._installation, self._sandboxes = installation, sandboxes
        self._tasks = {task.name: task for task in tasks}

    def start_periodic(self) -> None:
        with self._installation.session.begin() as db:
            for task in self._tasks.values():
                if task.every:
                    task.start(db, None)

    def run_next(self) -> bool:
        """Whether there was a job to run."""
        if not (job := self._take()):
            return False
        task = self._tasks[job.task]
        if job.tries > MOST_TRIES:
            self._finish(job, "Its workers kept being stopped.")
            return True
        try:
            with self._leased(job) as run:
                task.function(run, **json.loads(job.arguments))
        except (InputError, MazeError) as error:
            self._finish(job, str(error))
        except Exception as error:
            log.exception("Try %d at job %d, %s, failed", job.tries, job.id, job.task)
            if job.tries == MOST_TRIES:
                self._finish(job, str(error))
            else:
                wait = timedelta(seconds=_SECONDS_BEFORE_A_RETRY**job.tries)
                self._change(job.id, leased_until=None, due_at=utc_now() + wait, fault=str(error))
        else:
            self._finish(job, None)
        return True

    def _take(self) -> Job | None:
        now = utc_now()
        free = or_(Job.leased_until.is_(None), Job.leased_until < now)
        due = Job.state == JobState.WAITING, Job.due_at <= now, free, Job.task.in_(self._tasks)
        with self._installation.session() as db:
            job_id = db.scalar(select(Job.id).where(*due).order_by(Job.due_at).limit(1))
        if job_id is None:
            return None
        return self._change(job_id, *due, tries=Job.tries + 1, leased_until=now + LEASE)

    @contextmanager
    def _leased(self, job: Job) -> Iterator[Run]:
        done, progress = Event(), 0.0

        def report(share: float) -> None:
            nonlocal progress
            progress = share

        def beat() -> None:
            while not done.wait(_SECONDS_BETWEEN_BEATS):
                self._change(job.id, leased_until=utc_now() + LEASE, progress=progress)

        heart = Thread(target=beat, daemon=True)
        heart.start()
        try:
            yield Run(self._installation, self._sandboxes, report)
        finally:
            done.set()
            heart.join()

    def _finish(self, job: Job, fault: str | None) -> None:
        now, every = utc_now(), self._tasks[job.task].every
        then: dict[str, Any] = {"state": JobState.DONE if fault is None else JobState.FAILED}
        if every:
            then = {"due_at": now + every, "tries": 0}
        unchanged = Job.asked == job.asked
        if not self._change(
            job.id, unchanged, leased_until=None, finished_at=now, fault=fault, **then
        ):
            self._change(job.id, leased_until=None)

    def _change(self, job_id: int, *only_if: ColumnElement[bool], **values: Any) -> Job | None:
        change = update(Job).where(Job.id == job_id, *only_if).values(values)
        with self._installation.session.begin() as db:
            return db.scalar(change.returning(Job))
