"""The queue of background jobs."""

import json
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Select, select
from sqlalchemy.orm import Session

from webapp.installation import Installation
from webapp.jobs import Run, Task
from webapp.models import Job, JobState, utc_now
from webapp.queues import Queue
from webapp.sandboxes import Sandboxes


class JobRunner(Queue[Job]):
    table = Job
    # Longer than a submission's, since a niced process may be late to renew it.
    lease = timedelta(seconds=30)

    def __init__(
        self, installation: Installation, sandboxes: Sandboxes, tasks: Iterable[Task]
    ) -> None:
        super().__init__(installation, sandboxes)
        self._tasks = {task.name: task for task in tasks}

    def start_periodic(self) -> None:
        with self._installation.session.begin() as db:
            for task in self._tasks.values():
                if task.every:
                    task.start(db, None)

    def _waiting(self, now: datetime) -> Select[int]:
        waiting = select(Job.id).where(Job.state == JobState.WAITING, Job.task.in_(self._tasks))
        return waiting.with_for_update(skip_locked=True, key_share=True)

    def _perform(self, row: Job, beat: dict[str, Any]) -> dict[str, Any]:
        run = Run(self._installation, self._sandboxes, lambda share: beat.update(progress=share))
        self._tasks[row.task].function(run, **json.loads(row.arguments))
        return {}

    def _conclude(self, db: Session, row: Job, fault: str | None, result: dict[str, Any]) -> None:
        now, every = utc_now(), self._tasks[row.task].every
        then = result | {"state": JobState.DONE if fault is None else JobState.FAILED}
        if every:
            then = {"due_at": now + every, "tries": 0, "stops": 0}
        if not self._release(db, row, Job.asked == row.asked, finished_at=now, fault=fault, **then):
            self._release(db, row)  # It was asked for again meanwhile, and so runs again.
