"""Marks submissions in the background.

A `Grading` row is the truth, and the queue only rings a bell. So a message may be lost or come
twice, and a worker may be killed: overdue rows are rung again, and each takes one result.
"""

import logging
from datetime import timedelta
from typing import Any

from huey import crontab
from sqlalchemy import ColumnElement, select, update

from plman.errors import MazeError
from webapp.assessing import assess, paper_of
from webapp.installation import Installation
from webapp.models import Assignment, Grading, GradingState, Submission, utc_now
from webapp.sandboxes import Sandboxes
from webapp.standing import touch

MOST_TRIES = 4
LEASE = timedelta(minutes=2)
_SECONDS_BEFORE_A_RETRY = 2

log = logging.getLogger(__name__)


class Marker:
    def __init__(self, installation: Installation, sandboxes: Sandboxes) -> None:
        self._session = installation.session
        self._sandboxes = sandboxes
        self._task = installation.queue.task(name="mark")(lambda job: self.mark(job))
        installation.queue.periodic_task(crontab(), name="sweep")(lambda: self.ring_overdue())

    def ring(self, grading_id: int, delay: float = 0) -> None:
        try:
            self._task.schedule((grading_id,), delay=delay)
        except Exception:
            log.exception("Grading %d is not queued, and waits for the next sweep", grading_id)

    def ring_overdue(self) -> None:
        with self._session() as db:
            overdue = db.scalars(select(Grading.id).where(*_is_due()).order_by(Grading.id)).all()
        for grading_id in overdue:
            self.ring(grading_id)

    def mark(self, grading_id: int) -> None:
        lease = {"tries": Grading.tries + 1, "due_at": utc_now() + LEASE}
        tries = self._change(grading_id, *_is_due(), **lease)
        if tries is None:
            return
        if tries > MOST_TRIES:
            self._finish(grading_id, GradingState.FAILED, fault="Its workers kept being stopped.")
            return
        try:
            with self._session() as db:
                paper = paper_of(db.get_one(Grading, grading_id).submission)
            result = assess(self._sandboxes, paper)
        except MazeError as error:
            self._finish(grading_id, GradingState.FAILED, fault=str(error))
        except Exception as error:
            log.exception("Try %d at grading %d failed", tries, grading_id)
            if tries == MOST_TRIES:
                self._finish(grading_id, GradingState.FAILED, fault=str(error))
            else:
                self._change(grading_id, due_at=utc_now())
                self.ring(grading_id, delay=_SECONDS_BEFORE_A_RETRY**tries)
        else:
            self._finish(grading_id, GradingState.DONE, **result._asdict())

    def _finish(self, grading_id: int, state: GradingState, **values: Any) -> None:
        author = select(Assignment.member_id).join(Submission).join(Grading)
        waiting = update(Grading).filter_by(id=grading_id, state=GradingState.WAITING)
        with self._session.begin() as db:
            touch(db, author.where(Grading.id == grading_id))
            db.execute(waiting.values(state=state, finished_at=utc_now(), **values))

    def _change(self, grading_id: int, *only_if: ColumnElement[bool], **values: Any) -> int | None:
        """The row's count of tries, or None if the conditions did not hold."""
        change = update(Grading).where(Grading.id == grading_id, *only_if).values(values)
        with self._session.begin() as db:
            return db.scalar(change.returning(Grading.tries))


def _is_due() -> tuple[ColumnElement[bool], ...]:
    return Grading.state == GradingState.WAITING, Grading.due_at <= utc_now()
